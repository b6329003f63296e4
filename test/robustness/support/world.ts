// A small OAP with one of everything, under names and texts of the test's choosing.
import { bash, fileChange, mcp, Script, Workspace } from '../../../demo/sample-oap/conversations/index.js';
import { mcpEvents, tokenEvents } from '../../support/sample-oap.js';

const HOUR_MS = 3_600_000;
/** The start of the present hour. Everything happened in the six hours before it. */
export const END_MS = Math.floor(Date.now() / HOUR_MS) * HOUR_MS;
export const hoursAgo = (hours: number) => new Date(END_MS - hours * HOUR_MS).toISOString();

export const STEPS = { call: 'call/second', edit: 'tool/edit', mcp: 'tool/mcp', clipped: 'tool/clipped' };

export const PLAIN_NAMES = {
  service: 'Agent',
  instance: 'laptop',
  tool: 'docs/search',
  model: 'model-a',
  conversation: 'first',
};

/** The attributes with which every element has something to show. */
export const inputsOf = ({ service, tool, conversation } = PLAIN_NAMES) => ({
  service,
  tool,
  conversation,
  from: hoursAgo(6),
  to: hoursAgo(0),
});

export function eventsOf({ service, instance, tool, model } = PLAIN_NAMES, scale = 1) {
  return [1, 2, 3, 4, 5].flatMap((hours) => {
    const where = { atMs: END_MS - hours * HOUR_MS, service, instance };
    return [
      ...tokenEvents({ ...where, model, source: model }, { input: 10 * scale, output: hours, cacheRead: 90 }),
      ...mcpEvents({ ...where, tool }),
      { ...where, metric: 'cost_by_model', labels: { model }, value: 5000 * scale },
    ];
  });
}

/** @param say Makes each text that the conversation holds, from a plain word. */
export function conversationOf({ service, instance, model, conversation } = PLAIN_NAMES, say = (word: string) => word) {
  const script = new Script({ id: conversation, title: say(conversation), model, startMs: END_MS - 5 * HOUR_MS });
  const { main } = script;
  const files = new Workspace({ [say('file')]: `${say('line')}\nold\n` });
  const scan = { changes: [fileChange(say('made'), undefined, say('content'))], gaps: [say('gap')] };
  Object.assign(main, { captures: true, system: say('system') });
  main
    .talk(say('question'))
    .inject(say('notes'))
    .call({
      think: say('thought'),
      say: say('plan'),
      tools: [files.edit(say('file'), 'old', say('new'), { id: STEPS.edit })],
    })
    .call({
      id: STEPS.call,
      tools: [mcp('docs/search', { [say('key')]: say('value') }, JSON.stringify([say('hit')]), { id: STEPS.mcp })],
    })
    .use(
      bash(say('make'), say('build'), `${say('log')}\n`.padEnd(2500, 'log\n'), {
        id: STEPS.clipped,
        failed: true,
        scan,
      }),
    );
  const [helper] = main.delegate([{ label: say('helper'), prompt: say('task') }]);
  helper.use({ name: say('tool'), input: {}, result: say('result') }).reply(say('report'));
  main
    .hear(helper)
    .reply(say('answer'))
    .wait(2 * HOUR_MS)
    .talk(say('more'))
    .apiError(say('overloaded'))
    .reset(say('summary'))
    .talk(say('again'))
    .reply(say('done'));
  return { ...script.build(instance), service };
}

/** Options for a sample backend. */
export const worldOf = (names = PLAIN_NAMES, say?: (word: string) => string): any => ({
  events: eventsOf(names),
  conversations: [conversationOf(names, say)],
});

/** The same stored conversation, serving another document: an object, or its text. */
export function withDocument(stored, document: object | string) {
  const bytes = new TextEncoder().encode(typeof document === 'string' ? document : JSON.stringify(document));
  return { ...stored, view: () => bytes };
}

/** A copy of JSON data in which `change(value, key)` has replaced each leaf. */
export function mapLeaves(value: any, change: (leaf: any, key: string) => unknown, key = ''): any {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change, key));
  if (value === null || typeof value !== 'object') return change(value, key);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapLeaves(item, change, name)]));
}
