// Fills in the parts of docs/elements.md that lie between "generated" comments.
import { format, resolveConfig } from 'prettier';
import type { ElementDeclaration } from './manifest.js';
import type { PublicTypes } from './public-types.js';

export const REFERENCE_PATH = 'docs/elements.md';

type Item = { name: string; description?: string };
type Kind = 'attributes' | 'members' | 'cssParts' | 'cssProperties';

const KIND_TITLES = { attributes: 'Attribute', members: 'Member', cssParts: 'Part', cssProperties: 'CSS property' };
const KINDS = Object.keys(KIND_TITLES) as Kind[];

const code = (text: string) => `\`${text}\``;
const row = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head: string[], rows: string[][]) =>
  rows.length > 0 ? [head, head.map(() => '---'), ...rows].map(row).join('\n') : '';
const sameAs = (item: Item) => (other: Item) => other.name === item.name && other.description === item.description;

/** A property that has an attribute is listed as that attribute, and `fetch` is explained with the inputs. */
function itemsOf(element: ElementDeclaration, kind: Kind): Item[] {
  if (kind !== 'members') return element[kind] ?? [];
  return (element.members ?? [])
    .filter(({ name }) => name !== 'fetch' && !element.attributes?.some(({ fieldName }) => fieldName === name))
    .map(({ kind, name, description }) => ({ name: kind === 'method' ? `${name}()` : name, description }));
}

function regions(elements: ElementDeclaration[], types: PublicTypes): Record<string, string> {
  const holdersOf = (kind: Kind, item: Item) => elements.filter((each) => itemsOf(each, kind).some(sameAs(item)));
  const tags = (some: ElementDeclaration[]) => some.map(({ tagName }) => code(tagName)).join(', ');
  const describeHolders = (holders: ElementDeclaration[]) => {
    const others = elements.filter((each) => !holders.includes(each));
    if (others.length === 0) return 'all elements';
    return others.length < holders.length ? `all but ${tags(others)}` : tags(holders);
  };

  /** One table for each set of elements that have something in common, the largest set first. */
  const sharedTables = (kind: Kind) => {
    const shared = elements
      .flatMap((element) => itemsOf(element, kind))
      .filter((item, index, all) => all.findIndex(sameAs(item)) === index && holdersOf(kind, item).length > 1)
      .sort((a, b) => holdersOf(kind, b).length - holdersOf(kind, a).length);
    const groups = new Map<string, string[][]>();
    for (const item of shared) {
      const holders = describeHolders(holdersOf(kind, item));
      groups.set(holders, [...(groups.get(holders) ?? []), [code(item.name), item.description ?? '']]);
    }
    const head = [KIND_TITLES[kind], 'Meaning'];
    return [...groups].map(([holders, rows]) => `On ${holders}:\n\n${table(head, rows)}`).join('\n\n');
  };

  const section = (element: ElementDeclaration) => {
    const { tagName, description, events = [] } = element;
    const rows = KINDS.flatMap((kind) =>
      itemsOf(element, kind)
        .filter((item) => holdersOf(kind, item).length === 1)
        .map((item) => [KIND_TITLES[kind], code(item.name), item.description ?? '']),
    );
    const data = types.members.get(tagName)?.get('data');
    const fired = events.map(({ name }) => code(name)).sort();
    const facts = [
      data &&
        `\`data\` is ${code(
          data
            .replace(/\/\*\*.*?\*\/|"/gs, '')
            .replace(/\s+/g, ' ')
            .replace(/\((\w+)\)/g, '$1'),
        )}.`,
      fired.length > 0 && `It fires ${fired.join(', ')}.`,
    ];
    const own = table(['Kind', 'Name', 'Meaning'], rows);
    return [`### ${tagName}`, description, facts.filter(Boolean).join(' '), own].join('\n\n');
  };

  return {
    ...Object.fromEntries(KINDS.map((kind) => [kind, sharedTables(kind)])),
    contents: elements.map(({ tagName }) => `[${code(tagName)}](#${tagName})`).join(' · '),
    elements: elements.map(section).join('\n\n'),
    types: `\`\`\`ts\n${[...types.named.values()].join('\n\n')}\n\`\`\``,
  };
}

export async function updateReference(page: string, elements: ElementDeclaration[], types: PublicTypes) {
  const texts = regions(elements, types);
  const filled = page.replace(
    /(<!-- generated: (\w+) -->).*?(<!-- end -->)/gs,
    (_, start: string, name: string, end: string) => [start, texts[name], end].join('\n\n'),
  );
  return format(filled, { ...(await resolveConfig(REFERENCE_PATH)), filepath: REFERENCE_PATH });
}
