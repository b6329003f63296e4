import { badInput, parseKeyword, parseSwitch, parseTimeZone } from '../../inputs/parse.js';
import { colorsOf } from '../../picture/colors.js';
import { MIN_WIDTH_PX, type Sheet } from '../../picture/frame.js';
import type { AttributeReader } from '../../picture/widgets.js';
import { localeFor } from '../../text/locales.js';

const SIZE_LIMITS_PX = { width: [MIN_WIDTH_PX, 1600], height: [120, 1200] };
const DEFAULT_WIDTH_PX = 640;
const LOOK_PARAMETERS = ['width', 'height', 'density', 'theme', 'lang', 'heading', 'frameless'];

export interface PictureOptions {
  sheet: Sheet;
  hasOwnWidth: boolean;
  /** A PNG's pixels for each CSS pixel. */
  density: number;
  /** Why one of them could not be read. Its default stands in, so that the failure can be drawn. */
  failure?: unknown;
}

/** As on `/embed`, names are in any case and the last value counts. A URL copied out of HTML still has its `&amp;`. */
export function attributesOf(parameters: URLSearchParams): AttributeReader {
  const values = new Map([...parameters].map(([name, value]) => [name.toLowerCase().replace(/^amp;/, ''), value]));
  return (name) => values.get(name);
}

/** The same for pictures that differ only in how they look. */
export const dataKeyOf = (parameters: URLSearchParams) =>
  JSON.stringify([...parameters].filter(([name]) => !LOOK_PARAMETERS.includes(name)));

function parseSizePx(name: keyof typeof SIZE_LIMITS_PX, value = ''): number | undefined {
  if (!value.trim()) return undefined;
  const [min, max] = SIZE_LIMITS_PX[name];
  const sizePx = Math.round(Number(value.replace(/px\s*$/i, '')));
  if (sizePx >= min && sizePx <= max) return sizePx;
  throw badInput(name, value, `${min}–${max}`);
}

/** A picture cannot ask its reader, so by default it is light, in English and in UTC. */
export async function readPictureOptions(attribute: AttributeReader): Promise<PictureOptions> {
  let failure: unknown;
  const orDefault = <Value>(parse: () => Value) => {
    try {
      return parse();
    } catch (error) {
      failure ??= error;
      return undefined;
    }
  };
  const theme = orDefault(() => parseKeyword('theme', attribute('theme'), ['auto', 'light', 'dark']));
  const timeZone = attribute('time-zone') ?? '';
  const zone = orDefault(() => parseTimeZone(timeZone));
  const [widthPx, heightPx] = (['width', 'height'] as const).map((name) =>
    orDefault(() => parseSizePx(name, attribute(name))),
  );
  const density = Number(orDefault(() => parseKeyword('density', attribute('density'), ['2', '1'])) ?? 2);
  const sheet = {
    locale: await localeFor(attribute('lang') || 'en'),
    zone: zone ?? 'UTC',
    timeZone: zone ? timeZone : 'UTC',
    widthPx: widthPx ?? DEFAULT_WIDTH_PX,
    heightPx,
    colors: colorsOf(theme === 'dark' ? 'dark' : 'light'),
    heading: attribute('heading') ?? '',
    frameless: parseSwitch(attribute('frameless')),
    madeMs: Date.now(),
  };
  return { sheet, hasOwnWidth: !!widthPx, density, failure };
}
