/**
 * Lines from which bulk text is made. `$noun` (or `$Noun`), `$other` and `$verb` each stand for one word throughout
 * a line, and every `$n` and `$hex` for a new number.
 */

export const NOUNS = `order invoice basket payment refund customer coupon shipment ledger product variant session
  carrier webhook report price receipt account warehouse parcel discount tenant`.split(/\s+/);

export const VERBS = 'load save create update cancel validate format sync reserve export merge resolve'.split(' ');

export const CODE = [
  "import { $verb$Noun, type $Noun } from '../$noun/$verb-$noun.js';\n",
  `export async function $verb$Noun(id: string, db: Database): Promise<$Noun> {
  const row = await db.$nouns.findUnique({ where: { id }, include: { $other: true } });
  if (!row) throw new NotFoundError('$noun', id);
  return to$Noun(row);
}\n`,
  `export interface $Noun$Other {
  $nounId: string;
  $otherCents: number;
  updatedAt?: Date;
}\n`,
  `/** Gives up in time, so that a slow $other cannot hold up the $noun. */
export function $verb$Nouns(items: $Noun[]) {
  return Promise.all(items.map((item) => withTimeout($verb$Other(item.$otherId), $n00)));
}\n`,
  `it('can $verb the $others of a closed $noun', async () => {
  const found = await $verb$Noun(fake$Noun({ id: '$hex', totalCents: $n }));
  expect(found.$others).toHaveLength($n);
});\n`,
  'const max$NounsPer$Other = $n;\n',
];

export const LOG = [
  'INFO  [$other] $verb $noun id=$hex took=$nms rows=$n',
  'INFO  [http] GET /api/$nouns/$hex 200 $nms',
  'DEBUG [db] SELECT * FROM $nouns WHERE $other_id = $1 -- $n rows, $n ms, trace $hex',
  'INFO  [queue] job $verb-$noun done attempt=1 wait=$nms trace=$hex',
  'WARN  [$other] slow $verb: $n ms for $noun $hex',
];

export const MATCHES = ['src/$other/index.ts:$n:  const result = await $verb$Noun($nounId, { $other: true });'];

export const PASSES = [' PASS  test/$noun/$verb-$noun.test.ts ($n tests) $nms'];

export const THOUGHTS = [
  'The $other module calls $verb$Noun in two places, and only one of them handles a missing $noun. I should read both before changing anything.',
  'If $verb$Noun can run twice for one $other, the second run has to be harmless. The tests do not cover that yet.',
  'This could be the $noun fixture rather than the code. Running the one test alone will tell.',
  'The smallest safe change is to keep the signature of $verb$Noun and convert at the edge. Then the $other callers stay as they are.',
];

export const REMARKS = [
  'Let me check who else calls `$verb$Noun`.',
  'That covers the $noun side. Now the $other code.',
  'The types agree, so the $noun code is next.',
  '`$verb$Noun` looks involved too — checking.',
  'I want to see how the $noun gets here first.',
];

export const ASKS = [
  'Move the $noun module over to the new database client. Keep the behaviour the same.',
  'Now do the same for `$verb$Noun`, and check the $other tests afterwards.',
  'The $noun job is slower since that change. Can you see why?',
  'Looks good. Carry on with the $noun code.',
  'Why does `$verb$Noun` need the $other at all? Remove it if it does not.',
  '请把 $noun 模块也迁移到新的客户端，并补上测试。',
];

export const FINDINGS = [
  '- `$verb$Noun` now runs in the same transaction as the $other update.',
  '- Replaced $n lines of hand-written SQL in `src/$noun/$verb-$noun.ts`.',
  '- The $noun tests pass; I added one for a missing $other.',
  '- `$verb$Noun` had no callers, so I removed it.',
  '- **Not changed:** the $noun export, which still needs the old client.',
];

export const COMMANDS = [
  ['npm test -- --changed', 'Run the affected tests', 'passes'],
  ['docker compose logs --since $nm api', 'Read the API log', 'log'],
  ['cat src/$noun/*.ts', 'Read the module', 'code'],
  ["rg -n 'const result = await' src", 'Find the callers', 'matches'],
] as const;

export const FAILURES = [
  "Exit code 2\nsrc/$noun/$verb-$noun.ts($n,7): error TS2345: Argument of type '$Noun | undefined' is not assignable to parameter of type '$Noun'.",
  "Exit code 1\n FAIL  test/$noun/$verb-$noun.test.ts\nTypeError: Cannot read properties of undefined (reading '$otherId')",
];
