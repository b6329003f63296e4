export type Operator = '+' | '-' | '*' | '/';
export type Aggregate = 'sum' | 'avg' | 'count' | 'min' | 'max';
export type LabelFilter = [key: string, values: string[]];

export type Expression =
  | { kind: 'number'; value: number }
  | { kind: 'metric'; name: string; filters: LabelFilter[] }
  | { kind: 'arithmetic'; operator: Operator; left: Expression; right: Expression }
  | { kind: 'over-time'; aggregate: Aggregate; of: Expression }
  | { kind: 'over-labels'; aggregate: Aggregate; of: Expression; keep: string[]; text: string }
  | { kind: 'top'; name: string; count: number; descending: boolean };

/** A failure that OAP reports in one alias's `error`, and that leaves the other aliases alone. */
export class ExpressionError extends Error {}

const AGGREGATE = /^(sum|avg|count|min|max)$/i;
const NAME = /^[a-z_]\w*$/i;

/** Reads the part of OAP's metric expression language that dashboards of this layer use. */
export function parseExpression(text: string): Expression {
  const tokens = [...text.matchAll(/'[^']*'|\d+(?:\.\d+)?|\w+|\S/g)];
  let position = 0;

  const peek = (): string => tokens[position]?.[0] ?? '<EOF>';
  const skip = (token: string) => peek() === token && ++position > 0;
  function take(wanted: string | RegExp): string {
    const token = peek();
    if (typeof wanted === 'string' ? token !== wanted : !wanted.test(token)) {
      throw new ExpressionError(`line 1:${tokens[position]?.index ?? text.length} mismatched input '${token}'`);
    }
    position++;
    return token;
  }

  function listUntil<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!skip(closer)) {
      if (items.length > 0) take(',');
      items.push(item());
    }
    return items;
  }

  function filter(): LabelFilter {
    const key = take(NAME);
    take('=');
    return [
      key,
      take(/^'.*'$/)
        .slice(1, -1)
        .split(','),
    ];
  }

  function call(name: string): Expression {
    if (AGGREGATE.test(name)) return { kind: 'over-time', aggregate: name as Aggregate, of: sum() };
    if (name === 'top_n') {
      const metric = take(NAME);
      take(',');
      const count = Number(take(/^\d+$/));
      take(',');
      return { kind: 'top', name: metric, count, descending: /des/i.test(take(/^(des|asc)$/i)) };
    }
    const first = position;
    const of = sum();
    const text = tokens.slice(first, position).join('');
    take(',');
    const aggregate = take(AGGREGATE).toLowerCase() as Aggregate;
    return { kind: 'over-labels', aggregate, of, text, keep: skip('(') ? listUntil(')', () => take(NAME)) : [] };
  }

  function closed(expression: Expression): Expression {
    take(')');
    return expression;
  }

  function operand(): Expression {
    if (skip('(')) return closed(sum());
    if (/^\d/.test(peek())) return { kind: 'number', value: Number(take(/./)) };
    const name = take(NAME);
    if (AGGREGATE.test(name) || /^(top_n|aggregate_labels)$/i.test(name)) {
      take('(');
      return closed(call(name.toLowerCase()));
    }
    return { kind: 'metric', name, filters: skip('{') ? listUntil('}', filter) : [] };
  }

  function chain(operators: RegExp, next: () => Expression): Expression {
    let left = next();
    while (operators.test(peek())) {
      left = { kind: 'arithmetic', operator: take(operators) as Operator, left, right: next() };
    }
    return left;
  }

  const sum = (): Expression => chain(/^[+-]$/, () => chain(/^[*/]$/, operand));

  const expression = sum();
  take('<EOF>');
  return expression;
}
