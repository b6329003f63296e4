// The frameworks' own compilers read the snippets back. The HTML and iframe ones are run in site.node.test.ts.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { transformSync } from 'esbuild';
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
const exampleWith = (heading) => ({ tag: 'agent-list', attributes: { heading, 'hide-empty': true } });

it('writes React that gives back any value', () => {
  for (const heading of VALUES) {
    const source = SNIPPETS.React.write(exampleWith(heading)).replace(/^(import .*|export )/gm, '');
    const { code } = transformSync(source, { loader: 'jsx', jsxFactory: 'propsOf' });
    const props = new Function('propsOf', `${code}; return AgentPanel();`)((_, props) => props);
    assert.deepEqual(props, { endpoint: '/oap', heading, 'hide-empty': true });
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
        ['endpoint', '/oap'],
        ['heading', heading],
        ['hide-empty', undefined],
      ],
    );
  }
});
