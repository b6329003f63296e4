// Fills in the parts of docs/elements.md that lie between "generated" comments.
import { format, resolveConfig } from 'prettier';
import type { ElementDeclaration } from './manifest.js';

export const REFERENCE_PATH = 'docs/elements.md';

type Item = { name: string; description?: string };
type Kind = 'attributes' | 'members' | 'cssParts' | 'cssProperties';

const KIND_PREFIXES = { attributes: '', members: 'Member ', cssParts: 'Part ', cssProperties: '' };
const KINDS = Object.keys(KIND_PREFIXES) as Kind[];

const code = (text: string) => `\`${text}\``;
const bullet = (item: Item, prefix = '') => `- ${prefix}${code(item.name)}: ${item.description ?? ''}`;
const sameAs = (item: Item) => (other: Item) => other.name === item.name && other.description === item.description;

/** A property that has an attribute is listed as that attribute, and `fetch` is explained with the inputs. */
function itemsOf(element: ElementDeclaration, kind: Kind): Item[] {
  if (kind !== 'members') return element[kind] ?? [];
  return (element.members ?? [])
    .filter(({ name }) => name !== 'fetch' && !element.attributes?.some(({ fieldName }) => fieldName === name))
    .map(({ kind, name, description }) => ({ name: kind === 'method' ? `${name}()` : name, description }));
}

function regions(elements: ElementDeclaration[]): Record<string, string> {
  const holdersOf = (kind: Kind, item: Item) => elements.filter((each) => itemsOf(each, kind).some(sameAs(item)));
  const tags = (some: ElementDeclaration[]) => some.map(({ tagName }) => code(tagName)).join(', ');
  const describeHolders = (holders: ElementDeclaration[]) => {
    const others = elements.filter((each) => !holders.includes(each));
    if (others.length === 0) return 'all elements';
    return others.length < holders.length ? `all but ${tags(others)}` : tags(holders);
  };

  /** One list for each set of elements that have something in common, the largest set first. */
  const sharedLists = (kind: Kind) => {
    const shared = elements
      .flatMap((element) => itemsOf(element, kind))
      .filter((item, index, all) => all.findIndex(sameAs(item)) === index && holdersOf(kind, item).length > 1)
      .sort((a, b) => holdersOf(kind, b).length - holdersOf(kind, a).length);
    const groups = new Map<string, string[]>();
    for (const item of shared) {
      const holders = describeHolders(holdersOf(kind, item));
      groups.set(holders, [...(groups.get(holders) ?? []), bullet(item)]);
    }
    return [...groups].map(([holders, bullets]) => `On ${holders}:\n\n${bullets.join('\n')}`).join('\n\n');
  };

  const section = (element: ElementDeclaration) => {
    const bullets = KINDS.flatMap((kind) =>
      itemsOf(element, kind)
        .filter((item) => holdersOf(kind, item).length === 1)
        .map((item) => bullet(item, KIND_PREFIXES[kind])),
    );
    return [`### ${element.tagName}`, element.description, bullets.join('\n')].join('\n\n');
  };

  return {
    ...Object.fromEntries(KINDS.map((kind) => [kind, sharedLists(kind)])),
    elements: elements.map(section).join('\n\n'),
  };
}

export async function updateReference(page: string, elements: ElementDeclaration[]) {
  const texts = regions(elements);
  const filled = page.replace(
    /(<!-- generated: (\w+) -->).*?(<!-- end -->)/gs,
    (_, start: string, name: string, end: string) => [start, texts[name], end].join('\n\n'),
  );
  return format(filled, { ...(await resolveConfig(REFERENCE_PATH)), filepath: REFERENCE_PATH });
}
