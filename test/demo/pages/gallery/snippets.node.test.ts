// The frameworks' own compilers read the snippets back. The HTML and iframe ones are run in site.node.test.ts.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { transformSync } from 'esbuild';
import { marked } from 'marked';
import { parse } from 'vue/compiler-sfc';
import { SNIPPETS } from '../../../../demo/pages/gallery/snippets.js';

const VALUES = [
  'plain',
  `"quoted" 'twice'`,
  '&amp; &',
  '</script></template><b>',
  '{{ a }} {b} ${c} `d`',
  'C:\\new\\',
  ' 代理 ',
];
const exampleWith = (heading) => ({
  tag: 'agent-list',
  origin: 'https://agents.example.com',
  attributes: { heading, 'hide-empty': true },
});

it('writes React that gives back any value', () => {
  for (const heading of VALUES) {
    const source = SNIPPETS.React.write(exampleWith(heading)).replace(/^(import .*|export )/gm, '');
    const { code } = transformSync(source, { loader: 'jsx', jsxFactory: 'propsOf' });
    const props = new Function('propsOf', `${code}; return AgentPanel();`)((_, props) => props);
    assert.deepEqual(props, { endpoint: 'https://agents.example.com/oap', heading, 'hide-empty': true });
  }
});

it('writes Vue that gives back any value', () => {
  for (const heading of VALUES) {
    const { descriptor, errors } = parse(SNIPPETS.Vue.write(exampleWith(heading)));
    const { props } = descriptor.template.ast.children.find(({ tag }) => tag === 'agent-list');
    assert.deepEqual(errors, []);
    assert.deepEqual(
      props.map(({ name, value }) => [name, value?.content]),
      [
        ['endpoint', 'https://agents.example.com/oap'],
        ['heading', heading],
        ['hide-empty', undefined],
      ],
    );
  }
});

it('writes Markdown that gives back any value', () => {
  for (const heading of [...VALUES, 'a) [b]']) {
    const [image] = marked.lexer(SNIPPETS.Markdown.write(exampleWith(heading)))[0].tokens;
    assert.equal(image.type, 'image');
    assert.equal(new URL(image.href).searchParams.get('heading'), heading);
  }
});
