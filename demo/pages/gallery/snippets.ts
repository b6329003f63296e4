import { hasPicture } from '../../../src/picture/tags.js';

/** Attributes by name; true is one that takes no value. */
export type Attributes = Record<string, string | true>;

export interface Example {
  tag: string;
  attributes: Attributes;
  /** Where the gateway is. */
  origin: string;
  /** How tall the widget is, for the iframe. */
  heightPx: number;
}

const MAX_LINE_LENGTH = 90;
const ENTITIES: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };

const htmlValue = (text: string) => `"${text.replace(/[&"<>]/g, (character) => ENTITIES[character])}"`;
/** JSX reads entities in a quoted value, and has no escapes there. */
const jsxValue = (text: string) => (/[&"\n]/.test(text) ? `{${JSON.stringify(text)}}` : `"${text}"`);

function element(tag: string, attributes: Attributes, quote: (text: string) => string, indent = ''): string {
  const written = Object.entries(attributes).map(([name, value]) =>
    value === true ? name : `${name}=${quote(value)}`,
  );
  const line = `${indent}<${[tag, ...written].join(' ')}></${tag}>`;
  if (line.length <= MAX_LINE_LENGTH) return line;
  return [`<${tag}`, ...written.map((each) => `  ${each}`), `></${tag}>`].map((each) => indent + each).join('\n');
}

const withEndpoint = ({ attributes, origin }: Example) => ({ endpoint: `${origin}/oap`, ...attributes });

/** Brackets are encoded too, since one would end a Markdown link. */
const queryOf = ({ tag, attributes }: Example) =>
  Object.entries({ widget: tag, ...attributes })
    .map(([name, value]) => `${name}=${encodeURIComponent(value).replaceAll('(', '%28').replaceAll(')', '%29')}`)
    .join('&');

export const pictureUrl = (example: Example) => `${example.origin}/image.svg?${queryOf(example)}`;

const ALLOW_ORIGIN = 'On your own data, start the gateway with --allow-origin and the origin of the page.';

export const SNIPPETS = {
  HTML: {
    note: ALLOW_ORIGIN,
    write: (example: Example) =>
      `<script type="module" src="${example.origin}/widgets/${example.tag}.js"></script>\n${element(example.tag, withEndpoint(example), htmlValue)}`,
  },
  iframe: {
    note: 'On your own data, start the gateway with --allow-frame and the origin of the page.',
    write(example: Example) {
      const { tag, origin, heightPx } = example;
      const frame = { src: `${origin}/embed?${queryOf(example)}`, title: tag, width: '100%', height: String(heightPx) };
      return element('iframe', { ...frame, frameborder: '0', allow: 'clipboard-write' }, htmlValue);
    },
  },
  Picture: {
    note: `For wikis, mail and chat that run no script. For a PNG, write image.png. ${ALLOW_ORIGIN}`,
    write: (example: Example) => `<img src=${htmlValue(pictureUrl(example))} alt="${example.tag}">`,
  },
  Markdown: {
    note: 'A picture. GitHub fetches it through its own servers, so there it needs a share link.',
    write: (example: Example) => `![${example.tag}](${pictureUrl(example)})`,
  },
  React: {
    note: `For React 19. The second import gives TypeScript the tags and their attributes. ${ALLOW_ORIGIN}`,
    write: (example: Example) => `import 'oap-agent-widgets/${example.tag}';
import 'oap-agent-widgets/react';

export function AgentPanel() {
  return (
${element(example.tag, withEndpoint(example), jsxValue, '    ')}
  );
}`,
  },
  Vue: {
    note: `Set compilerOptions.isCustomElement in your build, so that Vue leaves these tags to the browser. ${ALLOW_ORIGIN}`,
    write: (example: Example) => `<script setup lang="ts">
import 'oap-agent-widgets/${example.tag}';
import 'oap-agent-widgets/vue';
</script>

<template>
${element(example.tag, withEndpoint(example), htmlValue, '  ')}
</template>`,
  },
};

export type SnippetKind = keyof typeof SNIPPETS;

export const PICTURE_KINDS: SnippetKind[] = ['Picture', 'Markdown'];

export const snippetKindsOf = (tag: string) =>
  (Object.keys(SNIPPETS) as SnippetKind[]).filter((kind) => hasPicture(tag) || !PICTURE_KINDS.includes(kind));
