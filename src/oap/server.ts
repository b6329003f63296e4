import { foldName } from '../text/fold-text.js';
import { str } from '../text/locale.js';
import { excerpt, hasErrorCode, WidgetError } from '../widget-error.js';
import { notOap, tooOld } from './errors.js';
import type { Question } from './question.js';

export const AGENT_LAYER = 'AI_AGENT';
/** As `service`, all agents together. */
export const ALL_AGENTS = '*';
export const isAllAgents = (service: string) => service.trim() === ALL_AGENTS;
const MAX_NAMES_SHOWN = 8;

export interface IdAndName {
  id: string;
  name: string;
}

/** In days. A cold value of -1 says that there is no cold stage. */
export type RetentionDays = Record<'minute' | 'hour' | 'day' | 'coldMinute' | 'coldHour' | 'coldDay', number>;

/** What widgets must know of an OAP before they can query it. */
export interface ServerFacts {
  /** The present by OAP's clock. */
  nowMs: number;
  /** OAP's offset from UTC at present; the name of its zone is not available. */
  offsetMinutes: number;
  retentionDays: RetentionDays;
  /** Sorted by name. */
  agents: IdAndName[];
}

interface TimeInfo {
  timezone: string | null;
  currentTimestamp: number | null;
}

/** Reads `+0530` and `-0330`, and the older `530`. Anything else is an error: guessing UTC would shift every number. */
export function parseOffsetMinutes(timezone: string | null): number {
  const [, sign, digits] = /^([+-]?)(\d{1,4})$/.exec(timezone ?? '') ?? [];
  const [hours, minutes] = [Math.floor(Number(digits) / 100), Number(digits) % 100];
  if (!(hours <= 18 && minutes < 60)) {
    throw new WidgetError('bad-reply', ({ msg }) =>
      msg('OAP did not report a readable time zone. Check its settings.'),
    );
  }
  return (sign === '-' ? -1 : 1) * (hours * 60 + minutes) || 0;
}

/** Everything that the other queries depend on, in one request. */
export async function lookUpServer(ask: (question: Question) => Promise<unknown>): Promise<ServerFacts> {
  const requireLayer = async () => {
    const [version, layers] = await Promise.all([ask({ field: 'version' }), ask({ field: 'listLayers' })]);
    if (!Array.isArray(layers)) throw notOap();
    if (!layers.includes(AGENT_LAYER)) throw tooOld(version as string | null);
  };
  const [time, retentionDays, agents] = (await Promise.all([
    ask({ field: 'getTimeInfo', selection: '{timezone currentTimestamp}' }),
    ask({ field: 'getMetricsTTL', selection: '{minute hour day coldMinute coldHour coldDay}' }),
    ask({ field: 'listServices', args: { layer: ['String', AGENT_LAYER] }, selection: '{id name}' }),
    requireLayer(),
  ]).catch(async (error: unknown) => {
    // Before 10.3 there is no getMetricsTTL, which fails the whole request and hides the version.
    if (hasErrorCode(error, 'rejected-query')) await requireLayer();
    throw error;
  })) as [TimeInfo | null, RetentionDays | null, IdAndName[], void];

  if (typeof time?.currentTimestamp !== 'number' || !retentionDays || !Array.isArray(agents)) throw notOap();
  return {
    nowMs: time.currentTimestamp,
    offsetMinutes: parseOffsetMinutes(time.timezone),
    retentionDays,
    agents: agents.toSorted((a, b) => (a.name < b.name ? -1 : 1)),
  };
}

/** Real names to offer in a message, those closest to the typed one first. */
export function suggestNames(names: string[], typed: string): string {
  const isClose = (name: string) => Number(foldName(name).includes(foldName(typed).slice(0, 4)));
  const shown = names.toSorted((a, b) => isClose(b) - isClose(a)).slice(0, MAX_NAMES_SHOWN);
  return shown.map((name) => `“${excerpt(name)}”`).join(', ') + (names.length > shown.length ? ', …' : '');
}

/** As `findAgent`, and every agent for `*`. */
export function findAgents(server: ServerFacts, name: string): IdAndName[] {
  return isAllAgents(name) && server.agents.length > 0 ? server.agents : [findAgent(server, name)];
}

/** The name of the agent that `service` stands for, or `*`. */
export const subjectName = (server: ServerFacts, service: string) =>
  isAllAgents(service) ? ALL_AGENTS : findAgent(server, service).name;

/** The named agent, or the only one when `name` is empty. */
export function findAgent({ agents }: ServerFacts, name: string): IdAndName {
  const agent = name ? agents.find((agent) => agent.name === name) : agents.length === 1 && agents[0];
  if (agent) return agent;
  if (agents.length === 0) {
    throw new WidgetError('no-agents', ({ msg }) => msg('No agent has reported to this OAP yet. Check its senders.'));
  }
  const typed = excerpt(name);
  const known = suggestNames(
    agents.map(({ name }) => name),
    name,
  );
  throw name
    ? new WidgetError('unknown-agent', ({ msg }) =>
        msg(str`OAP has no agent “${typed}”. Set service to one of: ${known}.`),
      )
    : new WidgetError('ambiguous-agent', ({ msg }) =>
        msg(str`OAP has several agents. Set service to one of: ${known}.`),
      );
}
