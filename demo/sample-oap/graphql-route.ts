import {
  buildSchema,
  defaultFieldResolver,
  executeSync,
  GraphQLError,
  isListType,
  isNonNullType,
  Kind,
  parse,
  validate,
  type DocumentNode,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  type SelectionSetNode,
} from 'graphql';
import { statusReply, textReply, type Reply } from './reply.js';
import { createResolvers } from './resolvers.js';
import { SCHEMA } from './schema.js';
import type { ServerState } from './server-state.js';

export interface GraphqlBody {
  query?: string;
  variables?: Record<string, unknown>;
  operationName?: string;
}

const MAX_BODY_CHARACTERS = 10 * 2 ** 20;
const MAX_TOKENS = 15_000;
const REPLY_TYPES = ['application/graphql-response+json', 'application/graphql+json', 'application/json'];

/** The parts of the schema that each release brought. */
const ADDED_IN: [release: string, declarations: RegExp][] = [
  ['10.2', /^ {2}owner: .*|, duration: Duration(?=\))/gm],
  ['10.3', /^ {2}(getMetricsTTL|coldStage): .*/gm],
  ['11.1', /^ {2}listConversations\(.*/gm],
];

const schemaByVersion = new Map<string, GraphQLSchema>();

function schemaOf({ version, isAtLeast }: ServerState): GraphQLSchema {
  if (!schemaByVersion.has(version)) {
    const missing = ADDED_IN.filter(([release]) => !isAtLeast(release));
    schemaByVersion.set(version, buildSchema(missing.reduce((text, [, added]) => text.replace(added, ''), SCHEMA)));
  }
  return schemaByVersion.get(version)!;
}

/** Each selected field costs 1, each time its fragment is used. */
function complexityOf({ definitions }: DocumentNode): number {
  const fragments = definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  const cost = (set: SelectionSetNode | undefined): number =>
    (set?.selections ?? []).reduce((sum, selection) => {
      if (selection.kind !== Kind.FRAGMENT_SPREAD) {
        return sum + Number(selection.kind === Kind.FIELD) + cost(selection.selectionSet);
      }
      return sum + cost(fragments.find(({ name }) => name.value === selection.name.value)?.selectionSet);
    }, 0);
  return cost(definitions.find((definition) => definition.kind === Kind.OPERATION_DEFINITION)?.selectionSet);
}

/** An unknown field, which is what an older server complains of, gets OAP's own wording. */
function validationMessage({ message }: GraphQLError): string {
  const [, field, type] = /^Cannot query field "(\w+)" on type "(\w+)"/.exec(message) ?? [];
  return field
    ? `Validation error (FieldUndefined@[${field}]) : Field '${field}' in type '${type}' is undefined`
    : `Validation error : ${message}`;
}

const refusal = (classification: string, messages: string[]) => ({
  errors: messages.map((message) => ({ message, extensions: { classification } })),
});

function run({ query, variables, operationName }: GraphqlBody, server: ServerState): [status: number, body: object] {
  let document: DocumentNode;
  try {
    document = parse(query!, { maxTokens: MAX_TOKENS });
  } catch (failure) {
    return [200, refusal('InvalidSyntax', [`Invalid syntax : ${(failure as GraphQLError).message}`])];
  }

  const schema = schemaOf(server);
  const faults = validate(schema, document);
  if (faults.length > 0) return [400, refusal('ValidationError', faults.map(validationMessage))];

  const complexity = complexityOf(document);
  if (complexity > server.maxComplexity) {
    const message = `maximum query complexity exceeded ${complexity} > ${server.maxComplexity}`;
    return [200, refusal('ExecutionAborted', [message])];
  }

  // OAP runs every alias and reports each failure, where this library would stop at the first.
  const failures: object[] = [];
  let isSpoiled = false;
  const fieldResolver: GraphQLFieldResolver<unknown, unknown> = (source, args, context, info) => {
    try {
      return defaultFieldResolver(source, args, context, info);
    } catch (failure) {
      const message = `Exception while fetching data (/${info.path.key}) : ${(failure as Error).message}`;
      failures.push({ message, path: [info.path.key], extensions: { classification: 'DataFetchingException' } });
      if (!isNonNullType(info.returnType)) return null;
      isSpoiled = true;
      return isListType(info.returnType.ofType) ? [] : { type: 'UNKNOWN', results: [] };
    }
  };
  const rootValue = createResolvers(server);
  const { data, errors } = executeSync({
    schema,
    document,
    rootValue,
    fieldResolver,
    variableValues: variables,
    operationName,
  });
  if (errors)
    return [
      200,
      refusal(
        'ValidationError',
        errors.map(({ message }) => message),
      ),
    ];
  return [200, { errors: failures.length > 0 ? failures : undefined, data: isSpoiled ? null : data }];
}

const mediaType = (header: string) => header.split(';')[0].trim().toLowerCase();

/** The body of a GraphQL request, or nothing if it is not one JSON object. */
export function readGraphqlBody(text: string): GraphqlBody | undefined {
  try {
    const body: unknown = JSON.parse(text);
    return body && typeof body === 'object' && !Array.isArray(body) ? body : undefined;
  } catch {
    return undefined;
  }
}

export function graphqlReply({ method, headers }: Request, text: string, server: ServerState): Reply {
  if (method !== 'POST') return statusReply(405);
  if (text.length > MAX_BODY_CHARACTERS) return statusReply(413);
  const requestType = mediaType(headers.get('content-type') ?? '');
  if (requestType !== 'application/json' && requestType !== 'application/graphql') return statusReply(415);

  const body = requestType === 'application/json' ? readGraphqlBody(text) : { query: text };
  if (!body) return textReply(400, 'Failed to parse a JSON document');
  if (!body.query) return textReply(400, 'query is missing');

  const replyType = (headers.get('accept') ?? '*/*')
    .split(',')
    .map((entry) => mediaType(entry).replace(/^(\*|application)\/\*$/, 'application/json'))
    .find((type) => REPLY_TYPES.includes(type));
  if (!replyType) return textReply(406, 'Only JSON can be produced');

  const [status, result] = run(body, server);
  return textReply(status, JSON.stringify(result), replyType);
}
