import { tooOld } from '../../oap/errors.js';
import { AGENT_LAYER, suggestNames } from '../../oap/server.js';
import { isServed, listAgents } from './agents.js';
import { noServiceFound } from '../access/refusal.js';
import type { OapSettings } from '../cli/settings.js';
import { connectionFailure, unreadable, wrongAddress } from './failures.js';
import { queryOap, readReply } from './request.js';

const MAX_WAIT_MS = 5000;

export interface OapStatus {
  /** What the operator has to fix. Anyone who can reach the gateway may read these. */
  problems: string[];
  /** The names of the agents that the gateway serves. */
  served: string[];
  /** The agents that `--service` leaves out. Only the log may name them. */
  hidden: string[];
}

async function requireAgentLayer(settings: OapSettings, signal: AbortSignal): Promise<void> {
  const questions = ['version', 'listLayers'].map((field) => ({ field, alias: field }));
  const reply = await queryOap(settings, questions, signal);
  const { data } = await readReply<{ version?: string; listLayers?: unknown }>(reply);
  if (reply.statusCode !== 200) throw unreadable(reply);
  if (!Array.isArray(data?.listLayers)) throw wrongAddress('the answer is not one that OAP gives');
  if (!data.listLayers.includes(AGENT_LAYER)) throw tooOld(data.version ?? null);
}

/** Whether the flags lead to an OAP that has the agents they name. */
export async function checkOap(settings: OapSettings): Promise<OapStatus> {
  const signal = AbortSignal.timeout(MAX_WAIT_MS);
  try {
    await requireAgentLayer(settings, signal);
    const names = (await listAgents(settings, signal)).map(({ name }) => name).sort();
    const missing = settings.services.filter((name) => !names.includes(name));
    const problems = missing.length > 0 ? [noServiceFound(missing).message] : [];
    return {
      problems: names.length > 0 ? problems : ['No agent has reported to this OAP yet. Check its senders.'],
      served: names.filter((name) => isServed(settings, name)),
      hidden: names.filter((name) => !isServed(settings, name)),
    };
  } catch (error) {
    const { message } = signal.aborted ? connectionFailure('timeout') : (error as Error);
    return { problems: [message], served: [], hidden: [] };
  }
}

/** Logs the result of `checkOap` at start-up. A failure is not fatal, since OAP may start later than the gateway. */
export async function logOapStatus(settings: OapSettings): Promise<void> {
  const { problems, served, hidden } = await checkOap(settings);
  // Agent names are outside text, so control characters are kept from the terminal.
  const list = (names: string[], typed = '') => suggestNames(names, typed).replace(/\p{Cc}/gu, ' ');
  if (problems.length === 0) return console.log(`OAP answers. Agents: ${list(served)}`);
  for (const problem of problems) console.error(problem);
  const mistyped = settings.services.find((name) => !served.includes(name));
  if (mistyped && hidden.length > 0) console.error(`OAP has: ${list(hidden, mistyped)}`);
}
