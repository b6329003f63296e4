/** One top-level field of a query. Values travel as variables, never in the query's text. */
export interface Question {
  field: string;
  /** Its name in the reply. By default `aliasOf(index)`, by its index in the request. */
  alias?: string;
  args?: Record<string, [graphqlType: string, value: unknown]>;
  selection?: string;
}

/** What a question counts towards OAP's complexity limit: one for each selected field. */
export function complexityOf({ selection = '' }: Question): number {
  return 1 + (selection.match(/\w+/g)?.length ?? 0);
}

export const aliasOf = (index: number) => `a${index}`;

export function toRequest(questions: Question[]): { query: string; variables: Record<string, unknown> } {
  const variables: Record<string, unknown> = {};
  const declarations: string[] = [];
  const names = new Map<string, string>();
  const variableFor = (type: string, value: unknown) => {
    const key = type + JSON.stringify(value);
    let name = names.get(key);
    if (!name) {
      names.set(key, (name = `v${names.size}`));
      variables[name] = value;
      declarations.push(`$${name}:${type}`);
    }
    return `$${name}`;
  };
  const inBrackets = (items: string[]) => (items.length > 0 ? `(${items.join(',')})` : '');
  const fields = questions.map(({ field, alias, args = {}, selection = '' }, index) => {
    const passed = Object.entries(args).map(([name, [type, value]]) => `${name}:${variableFor(type, value)}`);
    return `${alias ?? aliasOf(index)}:${field}${inBrackets(passed)}${selection}`;
  });
  return { query: `query${inBrackets(declarations)}{${fields.join(' ')}}`, variables };
}
