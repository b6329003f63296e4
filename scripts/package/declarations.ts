import type { ClassField } from 'custom-elements-manifest';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { format } from 'prettier';
import type { ElementDeclaration } from './manifest.js';
import { docComment, type PublicTypes } from './public-types.js';

const OUT_DIR = 'dist/types';

const SHARED = `
/** Makes every widget on the page use \`fetch\` for \`endpoint\`. Undefined goes back to the page's own. */
export declare function setFetch(endpoint: string, fetch: Fetch | undefined): void;

/** They bubble, and leave shadow roots. */
export interface Events {
  /** A widget's status changed. */
  'oap-status': CustomEvent<StatusDetail>;
  /** The reader picked something. Cancel it to keep the inputs as they are. */
  'oap-select': CustomEvent<SelectDetail>;
  /** The reader chose a range. Cancel it to keep the range as it is. */
  'oap-range': CustomEvent<RangeDetail>;
}

declare global {
  interface HTMLElementTagNameMap extends Elements {}
  interface GlobalEventHandlersEventMap extends Events {}
}`;

const REACT = `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { Attributes, Elements, Events } from './index.js';

type Listeners = { [Type in keyof Events as \`on\${Type}\`]?: (event: Events[Type]) => void };
type Tags = {
  [Tag in keyof Elements]: DetailedHTMLProps<HTMLAttributes<Elements[Tag]>, Elements[Tag]> & Attributes[Tag] & Listeners;
};

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends Tags {}
  }
}`;

const VUE = `import type { EmitFn, HTMLAttributes, PublicProps } from 'vue';
import type { Attributes, Elements, Events } from './index.js';

type Camel<Name> = Name extends \`\${infer First}-\${infer Rest}\` ? \`\${First}\${Capitalize<Camel<Rest>>}\` : Name;
type Listeners = { [Type in keyof Events as \`on\${Capitalize<Camel<Type>>}\`]?: (event: Events[Type]) => void };
type Tags = {
  [Tag in keyof Elements]: new () => Elements[Tag] & {
    $props: HTMLAttributes & PublicProps & Listeners & { [Name in keyof Attributes[Tag] as Camel<Name>]: Attributes[Tag][Name] };
    $emit: EmitFn<{ [Type in keyof Events]: (event: Events[Type]) => void }>;
  };
};

declare module 'vue' {
  interface GlobalComponents extends Tags {}
}`;

/** Inputs that read back as text, but can be given as more. */
const WIDER_INPUTS: Record<string, string> = { from: 'string | number | Date', to: 'string | number | Date' };

function declareClass({ name, description, members = [] }: ElementDeclaration, types: Map<string, string>): string {
  const declared = (members as (ClassField & { readonly?: boolean })[]).map(({ name, description, readonly }) => {
    const type = types.get(name);
    const written = WIDER_INPUTS[name]
      ? `get ${name}(): ${type}; set ${name}(value: ${WIDER_INPUTS[name]});`
      : `${readonly ? 'readonly ' : ''}${name}: ${type};`;
    return `${docComment(description)}${written}\n`;
  });
  return `${docComment(description)}export declare class ${name} extends HTMLElement {\n${declared.join('')}}`;
}

function declareAttributes({ name: className, tagName, attributes = [] }: ElementDeclaration): string {
  const declared = attributes.map(({ name, fieldName, description }) => {
    const type = WIDER_INPUTS[name] ?? `${className}['${fieldName}']`;
    return `${docComment(description)}'${name}'?: ${type} | undefined;\n`;
  });
  return `'${tagName}': {\n${declared.join('')}fetch?: Fetch | undefined;\n};`;
}

function declareAll(elements: ElementDeclaration[], { members, named }: PublicTypes): string {
  return [
    ...[...named.values()].map((declaration) => declaration.replace(/^type /m, 'export type ')),
    ...elements.map((element) => declareClass(element, members.get(element.tagName)!)),
    `export interface Elements {\n${elements.map(({ tagName, name }) => `'${tagName}': ${name};\n`).join('')}}`,
    `/** What each tag takes in a framework's template. */`,
    `export interface Attributes {\n${elements.map(declareAttributes).join('\n')}}`,
    SHARED,
  ].join('\n\n');
}

/** Writes the declarations of the package, of each element's entry, and for React and Vue. */
export async function writeDeclarations(elements: ElementDeclaration[], types: PublicTypes): Promise<void> {
  const files: Record<string, string> = { index: declareAll(elements, types), react: REACT, vue: VUE };
  for (const { tagName, name } of elements) files[tagName] = `export { ${name}, setFetch } from './index.js';`;
  rmSync(OUT_DIR, { recursive: true, force: true });
  mkdirSync(OUT_DIR, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(`${OUT_DIR}/${name}.d.ts`, await format(text, { parser: 'typescript', printWidth: 120 }));
  }
  // What a bundler gets for the imports that are there only for their types.
  writeFileSync(`${OUT_DIR}/empty.js`, 'export {};\n');
}
