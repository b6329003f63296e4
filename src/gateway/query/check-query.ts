import {
  Kind,
  OperationTypeNode,
  parse,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type SelectionSetNode,
  type ValueNode,
} from 'graphql';
import type { Question } from '../../oap/question.js';
import { excerpt } from '../../widget-error.js';
import { ALLOWED_FIELDS, type Fields } from './allowed-fields.js';
import { sizeBudget } from './size-budget.js';
import { conversationsOff, otherAgent, Refused } from '../access/refusal.js';
import type { OapSettings } from '../cli/settings.js';

/** The same limit as OAP's own parser has. */
const MAX_TOKENS = 15_000;
/** Bounds the work that fragments can multiply. OAP's default complexity limit is 3,000. */
const MAX_SELECTIONS = 10_000;
const MAX_FRAGMENT_DEPTH = 16;
/** Covers the punctuation and the variable's name that an argument gains when it is written anew. */
const ARGUMENT_EXTRA_BYTES = 32;

type Policy = Pick<OapSettings, 'services' | 'allowConversations' | 'masker'>;

const malformed = (reason: string) => new Refused('query', reason, 400);
const notAllowed = (what: string) =>
  new Refused('query', `The gateway serves only what the widgets need, and not ${excerpt(what)}.`);
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function parseBody(text: string): { query: unknown; givenVariables: Map<string, unknown> } {
  try {
    const body: unknown = JSON.parse(text);
    if (isObject(body) && isObject(body.variables ?? {}))
      return { query: body.query, givenVariables: new Map(Object.entries(body.variables ?? {})) };
  } catch {
    // Refused below, like JSON of another shape.
  }
  throw malformed('The body must be one JSON object: {query, variables}.');
}

function parseQuery(query: unknown): DocumentNode {
  try {
    return parse(query as string, { maxTokens: MAX_TOKENS });
  } catch {
    throw malformed(`The query is missing, is not valid GraphQL, or has over ${MAX_TOKENS} tokens.`);
  }
}

function valueOf(node: ValueNode, variables?: Record<string, unknown>): unknown {
  try {
    return valueFromASTUntyped(node, variables);
  } catch {
    throw malformed('A value in the query is nested too deeply.');
  }
}

/** Gives the fields of a selection set, with fragments spread out. */
function fieldReader(document: DocumentNode): (set: SelectionSetNode) => FieldNode[] {
  const fragments = new Map(
    document.definitions.flatMap((node) =>
      node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node] as const] : [],
    ),
  );
  let count = 0;
  const read = (set: SelectionSetNode, depth = 0): FieldNode[] =>
    set.selections.flatMap((node) => {
      if (++count > MAX_SELECTIONS || depth > MAX_FRAGMENT_DEPTH) throw malformed('The query is too large.');
      if (node.directives?.length) throw notAllowed('directives');
      if (node.kind === Kind.FIELD) return [node];
      const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value);
      if (!fragment) throw malformed('The query uses a fragment that it does not define.');
      return read(fragment.selectionSet, depth + 1);
    });
  return read;
}

/**
 * The questions in a GraphQL request, or a `Refused`. What goes on to OAP is written anew from these, so it holds
 * nothing that was not checked, however OAP's parser might differ from ours.
 */
export function checkQuery(body: string, policy: Policy): Question[] {
  const { query, givenVariables } = parseBody(body);
  const document = parseQuery(query);
  const [operation, ...others] = document.definitions.filter((node) => node.kind !== Kind.FRAGMENT_DEFINITION);
  if (
    others.length > 0 ||
    operation?.kind !== Kind.OPERATION_DEFINITION ||
    operation.operation !== OperationTypeNode.QUERY
  ) {
    throw notAllowed('anything but one query');
  }

  const variables = Object.create(null) as Record<string, unknown>;
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    const name = variable.name.value;
    variables[name] = givenVariables.has(name) ? givenVariables.get(name) : defaultValue && valueOf(defaultValue);
  }

  const spend = sizeBudget(Buffer.byteLength(body));
  const readFields = fieldReader(document);
  const fieldsOf = (set: SelectionSetNode) => {
    const fields = readFields(set);
    for (const { name, alias = name, arguments: args = [] } of fields) {
      spend(`${alias.value}:${name.value}{} `.length);
      // Arguments are read again at each use, even those that a later one of the same name replaces.
      for (const { loc } of args) spend(loc!.end - loc!.start);
    }
    return fields;
  };
  const selectionOf = ({ name: parent, selectionSet }: FieldNode, allowed: Fields | null | undefined): string => {
    if (!selectionSet !== !allowed) throw malformed(`${excerpt(parent.value)} has the wrong selection.`);
    if (!selectionSet || !allowed) return '';
    const selected = fieldsOf(selectionSet).map((node) => {
      const name = node.name.value;
      const isListed = Object.hasOwn(allowed, name);
      if (!(isListed || name === '__typename') || node.arguments?.length) throw notAllowed(`${parent.value}.${name}`);
      return `${node.alias ? `${node.alias.value}:` : ''}${name}${selectionOf(node, isListed ? allowed[name] : null)}`;
    });
    return `{${selected.join(' ')}}`;
  };

  return fieldsOf(operation.selectionSet).map((node) => {
    const field = node.name.value;
    const allowed = ALLOWED_FIELDS.get(field);
    if (!allowed) throw notAllowed(field);
    if (allowed.isConversation && !policy.allowConversations) throw conversationsOff();

    const values = new Map(node.arguments?.map(({ name, value }) => [name.value, valueOf(value, variables)]));
    const rules = new Map(Object.entries(allowed.args ?? {}));
    const args: Question['args'] = {};
    for (const name of new Set([...values.keys(), ...rules.keys()])) {
      const [type, check] = rules.get(name) ?? [];
      const value = values.get(name);
      if (!type || !check?.(value)) throw notAllowed(`this ${name} for ${field}`);
      if (value == null) continue;
      spend(Buffer.byteLength(type + JSON.stringify(value)) + ARGUMENT_EXTRA_BYTES);
      args[name] = [type, value];
    }
    // OAP searches the titles as they are stored, so a caller could guess a masked secret letter by letter.
    if (policy.masker && (values.get('condition') as { title?: string } | undefined)?.title)
      throw notAllowed('a search by title while secrets are masked');
    const agentNames = policy.services.length > 0 ? allowed.agentNames?.(Object.fromEntries(values)) : [];
    if (agentNames?.some((name) => !policy.services.includes(name as string))) throw otherAgent();
    return { field, alias: node.alias?.value ?? field, args, selection: selectionOf(node, allowed.fields) };
  });
}
