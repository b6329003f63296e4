// What the gallery shows of each element, worked out from the custom-elements manifest.
import type { Attribute, CustomElement, Package } from 'custom-elements-manifest';
import type { Attributes } from './snippets.js';

export interface Field {
  name: string;
  description: string;
  isSwitch: boolean;
  /** The keywords it takes, the default first; none for free text. */
  choices: string[];
}

export interface Exhibit {
  tag: string;
  description: string;
  /** Its own attributes and the inputs that it is usually given. */
  mainFields: Field[];
  otherFields: Field[];
  initial: Attributes;
}

/** The gallery always reads its own gateway. */
const FIXED = ['endpoint', 'src'];
const CONVERSATION_INPUTS = ['conversation', 'conversation-instance', 'step', 'since', 'until', 'search', 'only'];
const RANGE_INPUTS = ['from', 'to'];

function toField({ name, description = '', type }: Attribute): Field {
  const keywords = [...description.matchAll(/`([a-z-]+)`/g)].map(([, keyword]) => keyword);
  const hasChoices = /^[^`]*`[a-z-]+` \(default/.test(description);
  return { name, description, isSwitch: type?.text === 'boolean', choices: hasChoices ? [...new Set(keywords)] : [] };
}

function toExhibit(element: CustomElement, subject: Record<string, string>): Exhibit {
  const tag = element.tagName!;
  const isExplorer = tag === 'conversation-explorer';
  const isView = element.superclass?.name === 'ConversationWidget';
  const unread = [
    ...FIXED,
    ...(isView ? RANGE_INPUTS : isExplorer ? [] : CONVERSATION_INPUTS),
    ...(tag === 'mcp-tool-chart' ? [] : ['tool']),
  ];
  const attributes = element.attributes!.filter(({ name }) => !unread.includes(name));
  const usual: Record<string, string> = { ...subject, from: 'now-7d' };
  const isMain = ({ name, inheritedFrom }: Attribute) => !inheritedFrom || (name in usual && !name.includes('-'));
  return {
    tag,
    description: element.description ?? '',
    mainFields: attributes.filter(isMain).map(toField),
    otherFields: attributes.filter((each) => !isMain(each)).map(toField),
    initial: Object.fromEntries(attributes.flatMap(({ name }) => (usual[name] ? [[name, usual[name]]] : []))),
  };
}

/** @param subject The values to start from, by attribute. */
export function exhibitsOf(manifest: Package, subject: Record<string, string>): Exhibit[] {
  return manifest.modules
    .flatMap(({ declarations = [] }) => declarations as CustomElement[])
    .filter(({ tagName }) => tagName && tagName !== 'oap-scope')
    .map((element) => toExhibit(element, subject));
}
