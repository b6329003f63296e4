/** For light and for dark backgrounds, each with a contrast of at least 3:1. The first is for minor series. */
export const PALETTE = [
  ['#87909c', '#737c8a'],
  ['#2f6fdb', '#5b9bff'],
  ['#d9700a', '#ffa23e'],
  ['#2a9450', '#66c777'],
  ['#9350d3', '#bf8af0'],
  ['#d8374b', '#ff6b7a'],
  ['#0d94a8', '#45d0e0'],
  ['#a68500', '#ebd24f'],
  ['#d24fa4', '#f79ad0'],
];

/** More colours than this cannot be told apart on one plot. */
export const COLOR_COUNT = 8;

/** Marker outlines around the origin, about eight pixels across. The canvas and the legend share them. */
export const SHAPES = [
  'M3.2 0A3.2 3.2 0 1 1-3.2 0A3.2 3.2 0 1 1 3.2 0Z',
  'M-3-3H3V3H-3Z',
  'M0-4L4 3H-4Z',
  'M0-4.2L4.2 0L0 4.2L-4.2 0Z',
  'M4-3L0 4L-4-3Z',
];

/** Lines differ by marker, and bars by how full they are, so that colour is never the only sign. */
export const BAR_OPACITIES = [0.9, 0.6, 0.8, 0.6, 0.4];

export interface SeriesLook {
  /** From 1, as in `--oap-series-1`. 0 is the grey of a minor series, which is also drawn thin. */
  color: number;
  /** Picks the marker, or the opacity of a bar. */
  variant: number;
}

export const MINOR_LOOK: SeriesLook = { color: 0, variant: 0 };

/** The labels that OAP is known to send. Those that appear together differ in both colour and variant. */
const KNOWN = new Map(
  Object.entries({
    input: [1, 0],
    output: [2, 1],
    cacheRead: [3, 2],
    cacheCreation: [4, 3],
    main: [1, 0],
    subagent: [2, 1],
    auxiliary: [4, 2],
    user: [1, 0],
    cli: [2, 1],
    added: [3, 0],
    removed: [5, 4],
    accept: [3, 0],
    reject: [5, 4],
    returned: [3, 0],
    failed: [5, 4],
    interrupted: [2, 1],
    'cache-share': [3, 0],
  }).map(([label, [color, variant]]) => [label, { color, variant }]),
);

export const PLAIN_LOOK: SeriesLook = { color: 1, variant: 0 };

/** The looks given out so far, by label. */
export type AssignedLooks = Map<string, SeriesLook>;

const pageLooks: AssignedLooks = new Map();

const colorsOf = (looks: (SeriesLook | undefined)[]) => looks.map((look) => look?.color);

/**
 * A label's colour and marker, which are the same in every chart on the page. The colour comes from a hash of the
 * label, so it usually stays the same between visits. A colour that is taken is avoided, above all one used by the
 * labels that it is first shown `beside`.
 */
export function lookOf(label: string, beside: readonly string[] = [], assigned = pageLooks): SeriesLook {
  const find = (label: string) => KNOWN.get(label) ?? assigned.get(label);
  const found = find(label);
  if (found) return found;
  const hash = [...label].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)!) % 9973, 0);
  const [nearby, onPage] = [colorsOf(beside.map(find)), colorsOf([...assigned.values()])];
  const uses = (color: number) => onPage.filter((other) => other === color).length;
  // The last colours resemble the first ones, so they are the last choice and get different markers.
  const isSpare = (color: number) => Number(color > SHAPES.length);
  const [color] = Array.from({ length: COLOR_COUNT }, (_, attempt) => ((hash + 3 * attempt) % COLOR_COUNT) + 1).sort(
    (a, b) => Number(nearby.includes(a)) - Number(nearby.includes(b)) || uses(a) - uses(b) || isSpare(a) - isSpare(b),
  );
  const look = { color, variant: color - 1 + 3 * isSpare(color) + uses(color) };
  assigned.set(label, look);
  return look;
}

/** The small sample of a series in a legend or a tooltip: a path around the origin, within 16 by 12 pixels. */
export function swatchShape({ color, variant }: SeriesLook, isBar = false): { path: string; opacity: number } {
  return isBar
    ? { path: 'M-5-5H5V5H-5Z', opacity: BAR_OPACITIES[variant % BAR_OPACITIES.length] }
    : { path: `M-8-1H8V1H-8Z${color ? SHAPES[variant % SHAPES.length] : ''}`, opacity: 1 };
}
