// Whether OAP cut a list short. It reads only the newest rounds of a window, and does not say when it stopped. A row's
// `round` counts from the start of its conversation, so it can include earlier rounds, which OAP did not read.
import { MAX_ROUNDS, type ConversationRow } from '../../oap/conversation-list.js';

const roundsOf = (row: ConversationRow) => row.round || 1;
const reachLimit = (rows: ConversationRow[], count: (row: ConversationRow) => number) =>
  rows.reduce((rounds, row) => rounds + count(row), 0) >= MAX_ROUNDS;

/** A row's rounds since `fromMs`. If the conversation began earlier, this is an estimate that assumes an even pace. */
function roundsSince(row: ConversationRow, fromMs: number): number {
  if (row.to < fromMs) return 0;
  return row.from >= fromMs ? roundsOf(row) : Math.ceil((roundsOf(row) * (row.to - fromMs)) / (row.to - row.from));
}

/**
 * @param rows OAP's answer for a window that starts at `fromMs`.
 * @param readHalfway Lists the conversations as they stood halfway through the window. Called only when in doubt.
 */
export async function wasCut(
  rows: ConversationRow[],
  fromMs: number,
  readHalfway: () => Promise<ConversationRow[]>,
): Promise<boolean> {
  if (!reachLimit(rows, roundsOf)) return false;
  if (reachLimit(rows, (row) => roundsSince(row, fromMs))) return true;

  // The pace may have been uneven. An earlier list shows what was left out, and how many rounds came after it.
  const halfway = new Map((await readHalfway()).map((row) => [row.conversation, row]));
  const listed = new Set(rows.map((row) => row.conversation));
  if ([...halfway.values()].some((row) => row.to >= fromMs && !listed.has(row.conversation))) return true;
  return reachLimit(rows, (row) => {
    const earlier = halfway.get(row.conversation);
    return earlier ? row.round - earlier.round + roundsSince(earlier, fromMs) : roundsSince(row, fromMs);
  });
}
