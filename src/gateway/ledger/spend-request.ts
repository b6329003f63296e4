import { asObject } from '../../conversation/content/json-value.js';
import { MAX_SPEND_ROWS, type SpendRequest } from '../../conversation/ledger/gateway-routes.js';
import { Refused } from '../access/refusal.js';

const MAX_CUTS = 10_000;

const isListOf = (value: unknown, maxLength: number, test: (item: unknown) => boolean) =>
  Array.isArray(value) && value.length <= maxLength && value.every(test);

function isWanted(value: unknown): boolean {
  const { service, instance, conversation, round } = asObject(value);
  return [service, instance, conversation].every((name) => name && typeof name === 'string') && Number.isInteger(round);
}

export function parseSpendRequest(body: unknown): SpendRequest {
  const { range, cuts, coldStage, measure, conversations } = asObject(body);
  const { fromMs, toMs } = asObject(range);
  const { timesMs, contextTokens } = asObject(cuts);
  const isValid =
    [fromMs, toMs].every(Number.isFinite) &&
    [timesMs, contextTokens].every((list) => isListOf(list, MAX_CUTS, Number.isFinite)) &&
    [coldStage, measure].every((flag) => typeof flag === 'boolean') &&
    isListOf(conversations, measure ? 1 : MAX_SPEND_ROWS, isWanted);
  if (!isValid) throw new Refused('query', 'This is not a request for what conversations used.', 400);
  return body as SpendRequest;
}
