import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { minifyStyles } from '../../scripts/rollup-plugins.js';

const context = { error: assert.fail, warn: assert.fail };
const minified = async (code, path = 'components/example.ts') =>
  (await minifyStyles().transform.call(context, code, resolve(path)))?.code ?? code;

/** The fixed text of each `html` and `svg` template. */
function markupIn(code) {
  const found = [];
  const visit = (node) => {
    if (ts.isTaggedTemplateExpression(node) && /^(html|svg)$/.test(node.tag.text)) {
      const { head = node.template, templateSpans = [] } = node.template;
      found.push([head.text, ...templateSpans.map(({ literal }) => literal.text)]);
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('file.ts', code, ts.ScriptTarget.Latest));
  return found;
}

test('markup that an HTML minifier would change stays as written', async () => {
  for (const code of ['svg`<path d="M0 0" /><circle r="1" />`', 'html`<b>${a}</b> `', 'html`<p class="">a\n  b</p>`'])
    assert.equal(await minified(code), code);
});

test('styles are minified', async () => {
  assert.equal(await minified('css`\n  /* Why. */\n  p {\n    margin: 0;\n  }\n`'), 'css`p{margin:0}`');
});

test('the build changes no markup in any component', async () => {
  const paths = readdirSync('components', { recursive: true }).filter((path) => /(?<!\.d)\.ts$/.test(path));
  let templates = 0;
  for (const path of paths.map((path) => `components/${path}`)) {
    const code = readFileSync(path, 'utf8');
    const written = markupIn(code);
    templates += written.length;
    if (written.length > 0) assert.deepEqual(markupIn(await minified(code, path)), written, path);
  }
  assert.ok(templates > 100);
});
