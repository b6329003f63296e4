import { MINUTE_MS } from '../../server-zone.js';
import { Random } from '../builder/random.js';
import type { Script } from '../builder/script.js';
import { agentCall, type Stream } from '../builder/stream.js';
import { bash, fileChange, mcp, Workspace } from '../builder/tools.js';
import { CONVERSATIONS, STEPS } from '../names.js';
import * as legwork from '../phrases/checkout-legwork.js';
import * as text from '../phrases/checkout.js';
import { PROJECT_NOTES } from '../phrases/prompts.js';
import { type Filler, passed, smallFiller } from './filler.js';
import { begin, type SampleOptions } from './story.js';

const { CHARGE, CHECKOUT, REFUND, TEST } = text;
const IDS = STEPS.showcase;

type Chapter = (script: Script, files: Workspace, filler: Filler) => void;

function lookAround(stream: Stream, legs: legwork.Leg[]): Stream {
  for (const [think, say, command, result] of legs) {
    const tookMs = /^np[mx]/.test(command) ? 4200 : undefined;
    const tools = [{ name: 'Bash', input: { command }, result, failed: result.startsWith('Exit code'), tookMs }];
    stream.call({ think: think || undefined, say, tools });
  }
  return stream;
}

const diagnose: Chapter = ({ main }, files) => {
  main.captures = true;
  const history =
    '9f2c1ab Retry gateway calls on timeout\n41d07e3 Lower the gateway timeout to 8 s\nc85b9d0 Add saved cards';
  const guide = 'Send the same key with every attempt at one payment. Keys are kept for 24 hours.';
  const query = { url: 'https://example.com/docs/idempotency', prompt: 'How should keys be chosen for retries?' };
  const scan = { basis: 'skipped_read_only', changes: null };
  main
    .talk('A few customers were charged twice at checkout this week. Find out why, but do not change anything yet.')
    .inject(PROJECT_NOTES)
    .call({
      think:
        'A double charge is usually a double submit or a retry that is not idempotent. The errors should say which.',
      say: 'I will start with the recent errors and the code that takes payments.',
      tools: [
        files.grep('charge\\(|createPayment'),
        mcp('sentry/list_issues', { query: 'payment is:unresolved', period: '7d' }, text.ERRORS, { tookMs: 1340 }),
      ],
    })
    .call({ id: IDS.capturedPrompt, tools: [files.read(CHARGE), files.read(CHECKOUT)] })
    .call({
      think:
        'randomUUID() is inside the retried callback, so each attempt has its own key. When did the retry come in?',
      tools: [bash('git log --oneline -3 -- src/payments', 'Show recent payment commits', history, { scan })],
    })
    .say('The retry is new. Let me check what the gateway expects.', {
      name: 'WebFetch',
      input: query,
      result: guide,
      tookMs: 5200,
    })
    .auxiliary(query.prompt)
    .reply(text.DIAGNOSIS);
};

const fix: Chapter = ({ main }, files, filler) => {
  const run = 'npm test -- test/payments';
  const failure = `Exit code 1\n${text.TEST_FAILURE}\n\n${filler.text('log', 2600)}`;
  main
    .wait(3 * MINUTE_MS)
    .talk('Yes: failing test first, then the fix.')
    .say('This test drops the first answer, as a timeout would.', files.write(TEST, text.TEST_CODE))
    .use(bash(run, 'Run the payment tests', failure, { id: IDS.failedTest, failed: true, tookMs: 8400 }))
    .say(
      'It fails for the right reason. Now the fix.',
      files.edit(CHARGE, 'idempotencyKey: uuid(),', 'idempotencyKey,'),
    );
  const edit = files.edit(CHARGE, 'idempotencyKey: randomUUID(),', 'idempotencyKey: `charge:${order.id}`,');
  main
    .call({ think: '', tools: [{ ...edit, id: IDS.edit, scan: { changes: edit.patch! } }] })
    .type('Drop the unused import too, while you are in there.')
    .use(files.edit(CHARGE, "import { randomUUID } from 'node:crypto';\n", ''))
    .use(bash(run, 'Run the payment tests', passed(42), { failed: false, tookMs: 7900, scan: { changes: [] } }))
    .reply(
      'Fixed. The key is now `charge:<order id>`, so a retry returns the first payment. All 42 payment tests pass.',
    );
  main.captures = false;
};

const audit: Chapter = ({ main }, files) => {
  const [retries, impact, client] = main
    .wait(41 * MINUTE_MS)
    .talk('Could the same mistake be anywhere else? And how many customers were hit?')
    .delegate(
      [
        {
          label: 'Audit retried calls',
          prompt: 'List every call inside withRetry, and say whether it is safe to repeat.',
        },
        { label: 'Count double charges', prompt: 'Count the orders charged twice in the last 14 days. Read only.' },
        { label: 'Check the pay button', prompt: 'Can the checkout form be submitted twice from the browser?' },
      ],
      'These are independent, so I will run three subagents side by side.',
    );

  lookAround(retries.use(files.grep('withRetry\\(')).use(files.read(REFUND)), legwork.AUDIT_RETRIES);
  const [carrier] = retries.delegate([{ label: 'Read the carrier client', prompt: 'Is createLabel safe to repeat?' }]);
  lookAround(carrier, legwork.READ_CARRIER).reply(
    'Yes. `createLabel` sends the shipment id, and the carrier refuses a repeat.',
  );
  retries.hear(carrier).reply(`\`${REFUND}\` has the same fault. Labels and receipts are safe.`);

  const sql = 'SELECT order_id, count(*), max(amount_cents) FROM payments GROUP BY 1 HAVING count(*) > 1';
  const narrowed = { sql: sql.replace('GROUP', "WHERE created_at > now() - interval '14 days' GROUP") };
  const rows = Array.from({ length: 29 }, (_, n) => ({ order_id: 8120 + n * 37, count: 2, max: n ? 7500 : 8460 }));
  const timeout = { id: IDS.failedMcpCall, failed: true, tookMs: 30_000 };
  impact
    .use(mcp('postgres/query', { sql }, 'canceling statement due to statement timeout', timeout))
    .say('That scanned the whole table. I will narrow it.', mcp('postgres/query', narrowed, JSON.stringify(rows)));
  lookAround(impact, legwork.COUNT_IMPACT).reply(
    '29 orders were charged twice, for €2,184.60 in all. None has been refunded.',
  );

  const page = { url: 'http://localhost:3000/checkout' };
  const stopped = { failed: true, outcome: 'interrupted', tookMs: 14_000 } as const;
  lookAround(client, legwork.CHECK_BUTTON)
    .use(mcp('browser/screenshot', page, '[Request interrupted by user for tool use]', stopped))
    .reply('No. The button is disabled on the first click, and the form carries a one-time token.');

  main
    .hear(retries, impact, client)
    .use(files.edit(REFUND, 'idempotencyKey: randomUUID(),', 'idempotencyKey: `refund:${request.id}`,'))
    .use(files.edit(REFUND, "import { randomUUID } from 'node:crypto';\n", ''))
    .reply(text.AUDIT);
};

const harden: Chapter = ({ main }, files) => {
  const advice = 'Build indexes on large tables CONCURRENTLY, in a migration of their own.';
  const diagram = fileChange('docs/schema.png', 'before'.repeat(8000), 'after'.repeat(9900));
  const changes = [
    files.replace('src/db/types.generated.ts', '  orderId', '  /** Unique unless refunded. */\n  orderId'),
    { ...diagram, diff: 'binary', additions: null, deletions: null, hunks: undefined },
  ];
  const removed = [files.put('src/payments/legacy-dedupe.ts', undefined)];
  const partial = { coverage: 'partial' as const, gaps: ['the scan ran out of time in node_modules'], changes: null };
  const migrated = { tookMs: 11_200, scan: { changes } };
  const built = { tookMs: 14_600, scan: { changed_files: 1284, changes: null } };
  main
    .wait(95 * MINUTE_MS)
    .talk('I want the database to refuse a second payment as well. Add a migration, and remove the nightly dedupe job.')
    .use(mcp('docs/search', { query: 'adding an index without downtime' }, advice, { tookMs: 310 }));
  lookAround(main, legwork.PLAN_MIGRATION)
    .use(files.write('db/migrations/0042_one_payment_per_order.sql', text.MIGRATION))
    .use(bash('npm run db:migrate && npm run db:types', 'Migrate and regenerate', 'Applied 0042 in 212 ms', migrated))
    .apiError('API Error: 529 Overloaded. The request was not completed.')
    .wait(2 * MINUTE_MS)
    .talk('Carry on.')
    .use(bash('git rm -q src/payments/legacy-dedupe.ts', 'Remove the nightly job', '', { scan: { changes: removed } }))
    .use(bash('npm ci', 'Reinstall packages', 'added 612 packages in 19s', { tookMs: 19_400, scan: partial }))
    .use(bash('npm run build', 'Build', '\x1b[32m✓\x1b[0m 1,284 modules built in 14.2s', built))
    .reply('Migration `0042` adds the unique index, and the nightly job is gone. The build passes.');
};

const review: Chapter = ({ main }, files) => {
  const task = { label: 'Review the change', prompt: 'Review the diff against main as a sceptical colleague would.' };
  // Two calls with one prompt, neither naming its stream: nothing says which of them opened it.
  main
    .wait(48 * MINUTE_MS)
    .talk('Get a second opinion on the whole diff.')
    .use(agentCall(task), agentCall(task));
  const reviewer = lookAround(
    main.open(task, main.lastSteps).use(files.read(CHARGE), files.read(TEST)),
    legwork.REVIEW,
  ).reply('No blockers. The index cannot be built in production until the 29 duplicates are refunded.');
  lookAround(
    main.open({ label: 'Update project notes', prompt: 'Note anything worth keeping for later.' }, []),
    legwork.UPDATE_NOTES,
  ).reply('Noted: idempotency keys come from the thing being paid for, never from the attempt.');
  main.captures = true;
  main
    .hear(reviewer)
    .reply('The reviewer has one point: **refund the duplicates before the migration runs**, or the index will fail.')
    .wait(4 * MINUTE_MS)
    .talk(
      'Draft a short notice for the affected customers, in the five languages of the shop. 日本語は丁寧語でお願いします。',
    )
    .clearResults(6)
    .call({ id: IDS.changedHistory, think: 'Say what happened and when the money returns.', say: text.NOTICES });
  main.captures = false;
};

/** Made when the demo runs, so that nothing shaped like a key is in the repository. */
function madeUpSecrets() {
  const random = new Random('secrets');
  return {
    databaseUrl: `postgres://shop:${random.hex(14)}@db.staging.example.com/shop`,
    stripeKey: `sk_test_${random.hex(24)}`,
    githubToken: `ghp_${random.hex(36)}`,
  };
}

const ship: Chapter = ({ main }, _, filler) => {
  const { databaseUrl, stripeKey, githubToken } = madeUpSecrets();
  const test = `STRIPE_KEY=${stripeKey} DATABASE_URL=${databaseUrl} npm test`;
  const open = `git push -u origin HEAD && GH_TOKEN=${githubToken} gh pr create --fill`;
  const pull = JSON.stringify({ number: 482, state: 'open', checks: 'passing', changed_files: 7 });
  const comment = { number: 482, body: 'Refund the 29 duplicates before running migration 0042.' };
  const commit = '[charge-once 6be41f7] Charge once when the gateway answers late\n 7 files changed';
  main
    .wait(7 * MINUTE_MS)
    .control('command', '<command-name>/compact</command-name>')
    .reset(text.SUMMARY)
    .wait(90 * MINUTE_MS)
    .talk('Run everything once more, then open the pull request.')
    .inject(PROJECT_NOTES)
    .use(
      bash(test, 'Run all tests', `${filler.text('passes', 5000)}\n\n${passed(4618)}`, {
        id: IDS.secrets,
        tookMs: 94_000,
      }),
    )
    .use(bash('git add -A && git commit -m "Charge once when the gateway answers late"', 'Commit', commit))
    .use(bash(open, 'Open it', 'https://example.com/shop/pull/482', { id: IDS.token }))
    .use(mcp('github/create_comment', comment, '{"id":90412}'), mcp('github/get_pull_request', { number: 482 }, pull))
    .reply(text.WRAP_UP)
    .control('notice', 'The pull request is linked to this conversation.');
};

export function showcase(options: SampleOptions): Script {
  const script = begin(options, 5.3, { id: CONVERSATIONS.showcase, title: 'Fix double charges at checkout' });
  const [files, filler] = [new Workspace(text.FILES), smallFiller(script.random)];
  for (const chapter of [diagnose, fix, audit, harden, review, ship]) chapter(script, files, filler);
  return script;
}
