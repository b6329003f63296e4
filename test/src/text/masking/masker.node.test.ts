import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { countMasks, MASK, Masker } from '../../../../src/text/masking/masker.js';
import {
  ALL_SECRETS,
  FIRST_KEY_LINE,
  KEY_LINES,
  keyOf,
  KEYS,
  LAST_KEY_LINE,
  leaksIn,
  PASSWORD,
  PRIVATE_KEY,
  random,
} from '../../../support/secrets.js';

const masker = new Masker();
const mask = (text: string) => masker.text(text);
const nest = (text: string, depth: number) => (depth > 0 ? nest(JSON.stringify({ v: text }), depth - 1) : text);
const SEEDED = { seed: 1, numRuns: 300 };

test('a key keeps its prefix and loses the rest, wherever it stands and however deep in JSON', () => {
  const places = [
    '§',
    'one\n§\ntwo',
    'a\t§.',
    'TOKEN=§',
    '"api_key": "§",',
    '\x1b[1;32m§\x1b[0m',
    'on\x1b[32m§ x',
    '?a%3D§',
    'Authorization: Bearer §',
    'https://ann:§@git.test',
  ];
  for (const [prefix, rest] of Object.values(KEYS)) {
    for (const place of places) {
      for (const depth of [0, 1, 2]) {
        const written = (value: string) => nest(place.replace('§', prefix + value), depth);
        assert.equal(mask(written(rest)), written(MASK));
        assert.equal(mask(written(MASK)), written(MASK), 'a mask is not masked again');
      }
    }
  }
});

const NAMED = [
  'DB_PASSWORD=§',
  'export API_KEY="§" && make',
  "PGPASSWORD='§' psql",
  'aws_secret_access_key = §',
  'db:\n  password: §\n  port: 5432',
  '{"client_secret":"§","user":"ann"}',
  "{'accessToken': '§'}",
  'deploy --password § --force',
  'deploy --token=§ --force',
  '["login", "--api-key", "§"]',
  '- name: DB_PASSWORD\n  value: §',
  'https://api.test/v1?access_token=§&page=2',
  'Server=db;Password=§;Database=app',
  'redis://:§@cache:6379',
  'git clone https://ann:§@git.test/repo.git',
  'curl -u ann:§ https://api.test',
  'mysql -u root -p§ app',
  'curl -H "Authorization: Bearer §" https://api.test',
  'Proxy-Authorization: Basic §',
  'X-Api-Key: §',
  'Cookie: theme=dark; sid=§',
  'Set-Cookie: sid=§; Path=/account; HttpOnly',
  '<password>§</password>',
  'password: str = "§"',
  "define('DB_PASSWORD', '§');",
  'The password is §. Log in.',
  '\x1b[36mPASSWORD\x1b[0m=\x1b[32m§\x1b[0m',
];

test('a value is masked by its name or its place, and nothing around it is', () => {
  for (const place of NAMED) {
    for (const depth of [0, 1, 2]) {
      const written = (value: string) => nest(place.replace('§', value), depth);
      assert.equal(mask(written(PASSWORD)), written(MASK));
      assert.equal(mask(written(MASK)), written(MASK), 'a mask is not masked again');
    }
  }
});

test('weak and odd passwords are masked whole', () => {
  for (const value of ['hunter2', 'swordfish', 'p@ss;w,rd&!', '123456'])
    assert.equal(mask(`DB_PASSWORD=${value}\nPORT=80`), `DB_PASSWORD=${MASK}\nPORT=80`);
  for (const password of ['correct horse battery', 'a"b\\c9 d', 'пароль123']) {
    for (const depth of [0, 1, 2])
      assert.equal(mask(nest(JSON.stringify({ password }), depth)), nest(JSON.stringify({ password: MASK }), depth));
  }
});

test('ids, numbers and code that only names a secret stay', () => {
  const hex = (length: number) => random(length, '0123456789abcdef');
  const harmless = [
    `commit ${hex(40)} sha256:${hex(64)} ${crypto.randomUUID()} tool/toolu_01${random(22)}`,
    'max_tokens: 32000, "input_tokens": 1200, token_count=5000, MAX_TOKEN=4096',
    'API_KEY=process.env.API_KEY',
    'const apiKey = process.env.OPENAI_API_KEY;',
    'api_key=os.environ["KEY"], password=password, token=self.token)',
    'PASSWORD=$DB_PASSWORD TOKEN="${TOKEN}" SECRET=$(cat /run/secret)',
    'token: ${{ secrets.GITHUB_TOKEN }}',
    'interface Login {\n  password: string;\n  token: string\n}',
    'const token = await getToken(user);',
    'API_KEY=<your key> API_KEY=your-api-key-here PASSWORD=********',
    '{ token: "keyword.operator", password: "Enter your password" }',
    'Authorization: Bearer $TOKEN',
    'postgres://app:${PASSWORD}@db http://localhost:8080/@me git@host:repo.git',
    'PWD=/home/ann/app npm_config_registry task-runner-with-a-long-name sk-learn-pipeline-example-v2',
    `"nextPageToken": "${random(30)}"`,
    `if (pem.startsWith('${FIRST_KEY_LINE}') && pem.endsWith('${LAST_KEY_LINE}'))`,
  ];
  for (const text of harmless) for (const depth of [0, 1, 2]) assert.equal(mask(nest(text, depth)), nest(text, depth));
});

test('a key that is written with escapes, or has a colour code inside, is found', () => {
  const key = keyOf('github');
  assert.equal(masker.json(`["\\u0067${key.slice(1)}"]`), `["\\u0067hp_${MASK}"]`);
  assert.equal(mask(`\x1b[01;31m\x1b[Kghp_\x1b[m\x1b[K${key.slice(4)}`), `\x1b[01;31m\x1b[Kghp_\x1b[m\x1b[K${MASK}`);
  assert.deepEqual(leaksIn(masker.json(JSON.stringify([ALL_SECRETS]).replaceAll('/', '\\/'))), []);
});

test('wherever a preview is cut, no part of a secret is left', () => {
  const text = [ALL_SECRETS, ...NAMED.map((place) => place.replace('§', PASSWORD))].join('\n');
  for (const written of [text, nest(text, 1)]) {
    for (let end = 1; end < written.length; end += 3)
      assert.deepEqual(leaksIn(mask(written.slice(0, end)).slice(-200)), [], written.slice(end - 60, end));
  }
});

test('a private key is masked with or without its last line, numbered, or as the lines of a diff', () => {
  assert.equal(mask(`${PRIVATE_KEY}\nDone.`), `${FIRST_KEY_LINE}${MASK}\nDone.`);
  assert.equal(
    mask(`${PRIVATE_KEY.replace(`\n${LAST_KEY_LINE}`, '')}\nDone now.`),
    `${FIRST_KEY_LINE}${MASK}\nDone now.`,
  );
  const lines = PRIVATE_KEY.split('\n');
  assert.equal(
    mask(lines.map((line, index) => `    ${index + 1}→${line}`).join('\n')),
    `    1→${FIRST_KEY_LINE}${MASK}`,
  );
  const diff = masker.json(JSON.stringify({ lines: [...lines, 'after'].map((line) => `+${line}`) }));
  assert.deepEqual(leaksIn(diff), []);
  assert.equal(countMasks(diff), 1);
  assert.deepEqual(JSON.parse(diff).lines.slice(KEY_LINES.length + 1), [`+${LAST_KEY_LINE}`, '+after']);
});

test('in JSON, a value is known by its key, and the rest stays as written', () => {
  const written = (value: string, pin: string) =>
    String.raw`{ "a\\": ["password", "\u003c\""], "password" : "${value}", "n": 1.0, "db_password": ${pin},
      "env": [{"name":"API_TOKEN","value":"${value}"}], "args": ["--secret","${value}"], "Authorization": "Basic ${value}" }`;
  assert.equal(masker.json(written(PASSWORD, '123456')), written(MASK, `"${MASK}"`));
});

test('masked JSON is still JSON, whatever the operator’s patterns match', () => {
  const own = new Masker([/a.{1,2}/s, /"b|\\/]);
  const piece = fc.constantFrom(
    'a',
    'b',
    'n',
    '"',
    "'",
    '\\',
    '\n',
    '\x1b[0m',
    'password=',
    'token:',
    ' ',
    '😀',
    PASSWORD,
    FIRST_KEY_LINE,
  );
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  const staysJson = (value, depth) => void [masker, own].map((each) => JSON.parse(each.json(nest(value, depth))));
  fc.assert(fc.property(text, fc.integer({ min: 1, max: 3 }), staysJson), SEEDED);
  assert.equal(new Masker([/\bEMP-\d+/]).json('{"a":"x\\nEMP-12 y"}'), `{"a":"x\\n${MASK} y"}`);
});

test('input that is made to be slow is not', { timeout: 30_000 }, () => {
  // A search that took quadratic time would need minutes for any of these.
  const units = [
    '\\',
    'eyJ-',
    'sk-',
    '-sk-aa',
    'token=',
    'token="',
    'password ',
    'password:(',
    '://a:',
    'curl ',
    'Cookie: a=',
    '\x1b[',
    'authorization:',
    'Bearer a',
    `${FIRST_KEY_LINE}1111`,
    `${FIRST_KEY_LINE}Version: `,
  ];
  for (const unit of units) masker.json(JSON.stringify([`secret ${unit.repeat(300_000 / unit.length)}`]));
  for (const start of [FIRST_KEY_LINE, 'password=', 'token="', 'ghp_', 'sk-', 'Authorization: '])
    for (const filler of ['a', '1', ' ', 'a.', 'aA']) assert.ok(mask(start + filler.repeat(200_000)).length > 0);
});

const { SAMPLES_DIR = '' } = process.env;
test('SkyWalking’s own test documents have nothing masked', { skip: !existsSync(SAMPLES_DIR) }, () => {
  const files = readdirSync(SAMPLES_DIR, { recursive: true }).filter((file) => /\.(json|sd)$/.test(file));
  assert.ok(files.length > 0);
  for (const file of files) {
    const text = readFileSync(`${SAMPLES_DIR}/${file}`, 'utf8');
    assert.equal(masker.json(text), text, file);
  }
});
