import { Random } from '../conversations/builder/random.js';
import { Script } from '../conversations/builder/script.js';
import type { Stream } from '../conversations/builder/stream.js';
import { once } from '../conversations/builder/text.js';
import { bash, mcp, type ToolUse } from '../conversations/builder/tools.js';
import { COMMANDS } from '../conversations/phrases/filler.js';
import type { ConversationRow, StoredConversation } from '../conversations/stored.js';
import { smallFiller } from '../conversations/stories/filler.js';
import { ERRAND_GAP_MS, streamsOf, type PlannedCall, type PlannedStream, type Session } from './sessions.js';

const CHARACTERS_PER_TOKEN = 3;

function write(session: Session, title: string): Script {
  const script = new Script({ id: session.id, title: `${title} (sample)`, startMs: session.fromMs });
  const { random } = script;
  const filler = smallFiller(random);

  function toolsOf({ errand, mcpCalls }: PlannedCall, next: PlannedCall): ToolUse[] {
    if (errand) {
      const name = errand.role === 'child' ? 'Agent' : 'WebFetch';
      const tookMs = errand.calls.length * ERRAND_GAP_MS + 500;
      return [{ name, input: { prompt: filler.fill('How is $verb$Noun used?') }, result: filler.report(), tookMs }];
    }
    if (mcpCalls.length > 0) {
      return mcpCalls.map(({ tool, outcome, durationMs }) => {
        const failed = outcome === 'failed';
        const extra = { outcome: outcome as ToolUse['outcome'], failed, tookMs: durationMs };
        return mcp(tool, { query: filler.fill('$noun $n') }, failed ? 'The server timed out.' : '{"ok":true}', extra);
      });
    }
    const [command, description, output] = random.pick(COMMANDS);
    const result = filler.text(output, next.usage.cache_write * CHARACTERS_PER_TOKEN);
    return [bash(filler.fill(command), description, result, { tookMs: random.between(200, 3000) })];
  }

  function play(stream: Stream, { model, calls }: PlannedStream): void {
    stream.model = model;
    calls.forEach((call, index) => {
      const { atMs, usage, errand } = call;
      if (index === calls.length - 1) return void stream.reply(filler.report(), { atMs, usage });
      stream.call({ atMs, usage, tools: toolsOf(call, calls[index + 1]) });
      if (!errand) return;
      const task = { label: errand.role === 'child' ? filler.fill('Look into $nouns') : '', prompt: 'Report briefly.' };
      play(stream.open(task, stream.lastSteps, errand.role), errand);
    });
  }

  play(script.main.talk(`${title}.`), session.main);
  return script;
}

/** What `write` will come to, so that a list needs no conversation to be written. */
function rowOf(session: Session, title: string): ConversationRow {
  const streams = streamsOf(session);
  const calls = streams.flatMap((stream) => stream.calls);
  const working = streams.flatMap((stream) => stream.calls.slice(0, -1));
  const subagents = streams.filter(({ role }) => role === 'child').length;
  const contents = calls.reduce((sum, { mcpCalls }) => sum + Math.max(1, mcpCalls.length), 0);
  const promptAndDuration = 2;
  return {
    conversation: session.id,
    title: `${title} (sample)`,
    round: 1,
    talks: streams.length,
    steps: calls.length + contents + subagents + promptAndDuration,
    streams: streams.length,
    segments: 1,
    unresolved: 0,
    changes: 0,
    linesAdded: 0,
    linesRemoved: 0,
    llmCalls: calls.length,
    subagents,
    bashRuns: working.filter(({ errand, mcpCalls }) => !errand && mcpCalls.length === 0).length,
    from: session.fromMs,
    to: session.toMs,
  };
}

/** A session's conversation. It is written when it is first opened. */
export function conversationOf(session: Session): StoredConversation {
  const { service, instance, titles } = session.runtime;
  const title = smallFiller(new Random(session.id)).phrase(titles);
  const built = once(() => write(session, title).build(instance));
  return {
    service,
    instance,
    row: rowOf(session, title),
    view: () => built().view(),
    file: (id, seq) => built().file(id, seq),
  };
}
