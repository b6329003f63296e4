import { HOUR_MS, MINUTE_MS } from '../../server-zone.js';
import type { Script } from '../builder/script.js';
import { bash, mcp, Workspace } from '../builder/tools.js';
import { CONVERSATIONS } from '../names.js';
import { PROJECT_NOTES, SUPPORT_PROMPT, SYSTEM_PROMPT, TOOL_DEFINITIONS } from '../phrases/prompts.js';
import { type SampleTask, TASKS } from '../phrases/tasks.js';
import { passed, smallFiller } from './filler.js';
import { begin, type SampleOptions } from './story.js';

const model = 'claude-sonnet-4-5';
const codeOf = ({ signature, before }: SampleTask) => `export function ${signature} {\n  ${before}\n}\n`;
const answerTo = ({ cause, path, before, after }: SampleTask) =>
  `${cause}\n\n\`${path}\`:\n\n\`\`\`diff\n- ${before}\n+ ${after}\n\`\`\``;

/** Looks around, makes the task's one edit and tests it. */
function solve({ main, random }: Script, task: SampleTask, effort = random.skewed(5)): void {
  const { ask, path, signature, before, after, cause } = task;
  const files = new Workspace({ [path]: codeOf(task) });
  const filler = smallFiller(random);
  const name = signature.slice(0, signature.indexOf('('));
  filler.work(main.talk(ask).inject(PROJECT_NOTES).use(files.grep(name)), effort);
  if (effort > 6) {
    const [child] = main.delegate([{ label: `Find callers of ${name}`, prompt: `Who relies on what ${name} does?` }]);
    main.hear(filler.work(child, random.between(3, 9)).reply(`Nothing depends on the old behaviour of \`${name}\`.`));
  }
  const tests = `npm test -- test/${path.split('/')[1]}`;
  main
    .use(files.read(path))
    .call({ think: cause, tools: [files.edit(path, before, after)] })
    .use(bash(tests, 'Run the tests', passed(random.between(8, 90)), { failed: false, tookMs: random.skewed(7000) }))
    .reply(answerTo(task));
}

export function ordinary(options: SampleOptions, id: string, hoursAgo: number, task: SampleTask): Script {
  const { title } = task;
  const script = begin(options, hoursAgo, { id, title, model });
  const { main, random } = script;
  solve(script, task);
  if (random.chance(0.3)) return script;
  const hash = random.hex(7);
  main
    .wait(random.between(1, 14) * MINUTE_MS)
    .talk('Thanks. Commit it.')
    .use(bash(`git commit -am "${title}"`, 'Commit', `[main ${hash}] ${title}\n 1 file changed`))
    .reply(`Committed as \`${hash}\`.`);
  return script;
}

export function pullRequestReview(options: SampleOptions, id: string, hoursAgo: number, number: number): Script {
  const script = begin(options, hoursAgo, { id, title: `Review pull request #${number}`, model });
  const { title, path, cause } = TASKS[number % TASKS.length];
  const body = `${cause} This change fixes that. Please add a test for \`${path}\`.`;
  script.main
    .talk(`Review pull request #${number}, and leave one comment.`)
    .use(mcp('github/get_pull_request', { number }, JSON.stringify({ number, title, files: [path] })));
  smallFiller(script.random)
    .work(script.main, script.random.between(2, 6))
    .use(mcp('github/create_comment', { number, body }, '{"created":true}'))
    .reply(`I left this comment:\n\n> ${body}`);
  return script;
}

/** The same session as two machines hold it: it was copied to the second, and went on there. */
export function moved(options: SampleOptions, wentOn: boolean): Script {
  const script = begin(options, 15, { id: CONVERSATIONS.twoSenders, title: 'Tidy up shipping retries and probes' });
  solve(script, TASKS[4], 3);
  if (wentOn) {
    script.main.wait(35 * MINUTE_MS);
    solve(script, TASKS[15], 4);
  }
  return script;
}

export function incomplete(options: SampleOptions): Script {
  const script = begin(options, 30, { id: CONVERSATIONS.incomplete, title: 'Clean up the queue worker' });
  const { main } = script;
  // The later prompts are built on these, so they are lost too.
  main.captures = true;
  script.expired(() => solve(script, TASKS[11], 7));
  main.wait(11 * HOUR_MS);
  solve(script, TASKS[5], 2);
  main
    .talk('Watch the worker through the next deploy.')
    .use(bash('kubectl logs -f deploy/worker', 'Follow the log', undefined));
  script.addUnresolved('child_stream', 'a5c0e7d21b94f3a68', 'a child was announced, but its stream has not arrived');
  script.addUnresolved('tool_use', 'toolu_01d6b3f08a5c92e471b0d5f3', 'a result arrived before its request', 'resolved');
  return script;
}

export function withheld(options: SampleOptions): Script {
  const title = 'Check the webhook handler, prompts withheld';
  const script = begin(options, 12, { id: CONVERSATIONS.withheld, title, withholds: true });
  script.main.captures = true;
  script.main
    .talk('Which tools do you have here?')
    .inject(SYSTEM_PROMPT, 'system_prompt')
    .inject(JSON.stringify({ type: 'tools', tools: TOOL_DEFINITIONS }), 'tool_schemas')
    .reply('I can read, search and edit files, run commands, start subagents, and query Postgres and Sentry.')
    .wait(MINUTE_MS);
  solve(script, TASKS[9], 2);
  return script;
}

export function langChain(options: SampleOptions): Script {
  const title = 'Support: a parcel that never came';
  const script = begin(options, 2.4, { id: CONVERSATIONS.langChain, title, dialect: 'langsmith', model });
  const tool = (name: string, input: object, result: unknown, failed = false) => {
    return { name, input, result: typeof result === 'string' ? result : JSON.stringify(result), failed };
  };
  const parcel = { tracking: 'PX4471902' };
  Object.assign(script.main, { captures: true, system: SUPPORT_PROMPT })
    .talk('My order 10482 was due on Monday and has not arrived. Where is it?')
    .use(tool('get_order', { order_id: 10482 }, { status: 'shipped', total_cents: 6490, ...parcel }))
    .use(tool('track_parcel', parcel, "ReadTimeout('the carrier did not answer')", true))
    .use(
      tool('track_parcel', parcel, { state: 'lost', last_seen: 'sorting centre' }),
      tool('search_policy', { query: 'lost parcel' }, 'A lost parcel is sent again or refunded.'),
    )
    .reply('I am sorry: the carrier has lost your parcel. I can:\n\n1. send it again, or\n2. refund **€64.90**.')
    .wait(2 * MINUTE_MS)
    .talk('Please send it again.')
    .use(tool('create_replacement', { order_id: 10482, shipping: 'express' }, { order_id: 10517, arrives_in_days: 2 }))
    .reply('Done. Your new order is **10517**, and it should reach you in two days.');
  return script;
}

export function kiro(options: SampleOptions): Script {
  const task = TASKS[12];
  const { path, before, after } = task;
  const script = begin(options, 7, { id: CONVERSATIONS.kiro, title: 'Put the size filter in order', dialect: 'kiro' });
  script.main
    .talk(task.ask)
    .say('I will look at how the filter is sorted.', { name: 'fs_read', input: { path }, result: codeOf(task) })
    .use({ name: 'fs_write', input: { path, old_str: before, new_str: after }, result: 'Replaced.' })
    .use({ name: 'execute_bash', input: { command: 'npm test -- test/catalog' }, result: passed(23), tookMs: 6100 })
    .reply(answerTo(task));
  return script;
}
