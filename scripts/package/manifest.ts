import { create, ts } from '@custom-elements-manifest/analyzer/index.js';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import type { ClassField, CustomElementDeclaration, Package } from 'custom-elements-manifest';
import { readdirSync, readFileSync } from 'node:fs';
import { INPUT_ATTRIBUTES, type InputName } from '../../src/inputs/names.js';

export type ElementDeclaration = CustomElementDeclaration & { tagName: string };

const oneLine = (key: string, value: unknown) =>
  key === 'description' && typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : value;

/** What hosts may rely on: the public members that have a description. Lit's and the platform's hooks have none. */
function publicPart(element: ElementDeclaration): ElementDeclaration {
  const members = (element.members ?? []).filter(
    (member) =>
      (member.privacy ?? 'public') === 'public' &&
      !member.static &&
      !!member.description &&
      /^[a-z]\w*(?<!Callback)$/.test(member.name),
  );
  // The analyzer sees only Lit's own properties as attributes.
  const sharedInputs = (members as ClassField[]).flatMap(({ name: fieldName, description, type, inheritedFrom }) => {
    const name = INPUT_ATTRIBUTES[fieldName as InputName] as string | undefined;
    return name ? [{ name, fieldName, description, type, inheritedFrom }] : [];
  });
  const own = (element.attributes ?? []).filter(({ fieldName }) => members.some(({ name }) => name === fieldName));
  const events = element.events?.filter(({ description }) => description);
  return { ...element, members, events, attributes: [...own, ...sharedInputs] };
}

/** The elements as their sources describe them, by tag. */
export function analyzeElements(): ElementDeclaration[] {
  const modules = readdirSync('components', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => `components/${path.replaceAll('\\', '/')}`)
    .sort()
    .map((path) => ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true));
  const found = JSON.parse(JSON.stringify(create({ modules, plugins: litPlugin() }), oneLine)) as Package;
  return found.modules
    .flatMap(({ declarations = [] }) => declarations as ElementDeclaration[])
    .filter(({ tagName }) => tagName)
    .map(publicPart)
    .sort((a, b) => (a.tagName < b.tagName ? -1 : 1));
}

/** The custom-elements manifest, with each element under the file that hosts load. */
export function toManifest(elements: ElementDeclaration[]): Package {
  const modules = elements.map((element) => {
    const path = `dist/browser/${element.tagName}.js`;
    const declaration = { name: element.name, module: path };
    const exports = [
      { kind: 'js' as const, name: element.name, declaration },
      { kind: 'custom-element-definition' as const, name: element.tagName, declaration },
    ];
    return { kind: 'javascript-module' as const, path, declarations: [element], exports };
  });
  return { schemaVersion: '1.0.0', modules };
}
