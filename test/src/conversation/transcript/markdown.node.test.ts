import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shownTexts } from '../../../../src/conversation/content/shown-text.js';
import { readMarkdown } from '../../../../src/conversation/transcript/markdown.js';

for (const text of [
  '3~4 s or 8~9 s',
  '3~~4 s or 8~~9 s',
  '需要3~4天，或8~9天',
  'from ~/a to (~/b), ~5 ms~',
  String.raw`D:\app\.git\_tmp\*.log and \\nas\share\[old]`,
  'it is in D:\\app\\\nand stays',
  String.raw`^\d+\.\d+\$ and \(x\)`,
  'lib/__main__.py, __proto__ and _id to id_',
  '2*3*4, 2**10 + 3**4, (a+b)*(c+d)*(e), v[0]*w[0]*2',
  '3个*4元*5天',
  '长*宽*高',
  '体积是（长+1）*宽*高。',
  'длина*ширина*высота',
  'write &amp; for &, &lt;b&gt; and &#65; or &#x41;',
  'src/**/*.ts and test/**/*.ts',
  'skip **/dist/** and *.js,*.css or *spec*.py',
  'f(*args,**kwargs) and g(*args,**kwargs)',
  '(void*)a, (int*)b',
  '[ERROR]: timeout',
  '![shot](/tmp/a_1.png)',
  '| a | b |\n|-|-|\n| x|y | 42 |',
]) {
  test(`shows ${JSON.stringify(text)} as written`, () => {
    assert.equal(shownTexts(text, 'markdown')[0].trim().replace(/\n+/g, '\n'), text);
  });
}

const styled = (tokens) =>
  tokens.flatMap(({ type, text, tokens = [] }) => [
    ...(['strong', 'em', 'del'].includes(type) ? [`${type} ${text}`] : []),
    ...styled(tokens),
  ]);

for (const [text, expected] of [
  ['**Done.** It is *not* ~~slow~~ (**5**x)', ['strong Done.', 'em not', 'del slow', 'strong 5']],
  ['**.env**, **/tmp/a**, **src/**, **on**/**off**', ['.env', '/tmp/a', 'src/', 'on', 'off'].map((t) => `strong ${t}`)],
  ['***both*** and **`code`**', ['em **both**', 'strong both', 'strong `code`']],
  ['**2*3*4** and **__init__**', ['strong 2*3*4', 'strong __init__']],
  ['**注意：**先备份，再**「删除」**文件', ['strong 注意：', 'strong 「删除」']],
  ['これは**「重要」**です。**必ず。**確認', ['strong 「重要」', 'strong 必ず。']],
  ['这是 *重点*，*강조*를', ['em 重点', 'em 강조']],
  ['**설정(config)**을 API**필수**', ['strong 설정(config)', 'strong 필수']],
]) {
  test(`emphasizes the right words of ${text}`, () => assert.deepEqual(styled(readMarkdown(text)), expected));
}
