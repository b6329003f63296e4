/** Attributes by name; true is one that takes no value. */
export type Attributes = Record<string, string | true>;

export interface Example {
  tag: string;
  attributes: Attributes;
  /** Where the gateway is, and how tall the widget, for the iframe. */
  origin: string;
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

const withEndpoint = (attributes: Attributes) => ({ endpoint: '/oap', ...attributes });

export const SNIPPETS = {
  HTML: {
    note: 'For a page whose site passes /widgets and /oap on to the gateway.',
    write: ({ tag, attributes }: Example) =>
      `<script type="module" src="/widgets/${tag}.js"></script>\n${element(tag, withEndpoint(attributes), htmlValue)}`,
  },
  iframe: {
    note: 'Start the gateway with --allow-frame and the origin of the page that holds this.',
    write({ tag, attributes, origin, heightPx }: Example) {
      const query = Object.entries({ widget: tag, ...attributes })
        .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
        .join('&');
      const frame = { src: `${origin}/embed?${query}`, title: tag, width: '100%', height: String(heightPx) };
      return element('iframe', { ...frame, frameborder: '0' }, htmlValue);
    },
  },
  React: {
    note: 'For React 19. The second import gives TypeScript the tags and their attributes.',
    write: ({ tag, attributes }: Example) => `import 'oap-agent-widgets/${tag}';
import 'oap-agent-widgets/react';

export function AgentPanel() {
  return (
${element(tag, withEndpoint(attributes), jsxValue, '    ')}
  );
}`,
  },
  Vue: {
    note: 'Set compilerOptions.isCustomElement in your build, so that Vue leaves these tags to the browser.',
    write: ({ tag, attributes }: Example) => `<script setup lang="ts">
import 'oap-agent-widgets/${tag}';
import 'oap-agent-widgets/vue';
</script>

<template>
${element(tag, withEndpoint(attributes), htmlValue, '  ')}
</template>`,
  },
};

export type SnippetKind = keyof typeof SNIPPETS;
