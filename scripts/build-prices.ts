// Takes a small table from @pydantic/genai-prices, which is over 100 kB gzipped. The table is committed, so that a
// change of prices shows in a diff, and tests run without a build.
import { readFileSync, writeFileSync } from 'node:fs';
import { findProvider, type MatchLogic, type ModelInfo, type ModelPrice } from '@pydantic/genai-prices';
import type { ListedModel, ListedRates } from '../src/prices/prices.js';

export const LIST_PRICES_PATH = 'src/prices/list-prices.ts';
/** The package does not say how old its prices are. `npm view @pydantic/genai-prices time` does. */
const PUBLISHED: Record<string, string> = { '0.1.13': '2026-10-15' };
/** The makers of the models that coding agents use, each with the ids of its own text models. */
const MAKERS = { anthropic: /^claude/, openai: /^(gpt-[4-9]|o\d|codex)/, google: /^gemini/ };
const NOT_FOR_TEXT = /audio|image|realtime|tts|transcribe|embedding|live|search/;

const escape = (text: string) => text.toLowerCase().replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

function toPattern(match: MatchLogic): string {
  if ('or' in match) return match.or.map(toPattern).join('|');
  if ('and' in match) return `^${match.and.map((each) => `(?=.*(?:${toPattern(each)}))`).join('')}`;
  if ('regex' in match) return match.regex;
  if ('equals' in match) return `^${escape(match.equals)}$`;
  if ('starts_with' in match) return `^${escape(match.starts_with)}`;
  return 'ends_with' in match ? `${escape(match.ends_with)}$` : escape(match.contains);
}

/** One entry for the base rates, and one for each size of context at which a rate changes. */
function toRates(prices: ModelPrice, from?: string): ListedRates[] {
  // A maker with no rate for its cache bills those tokens as input.
  const { input_mtok: input, output_mtok: output } = prices;
  const rates = [input, output, prices.cache_read_mtok ?? input, prices.cache_write_mtok ?? input];
  const starts = rates.flatMap((rate) => (typeof rate === 'object' ? rate.tiers.map(({ start }) => start) : []));
  return [0, ...new Set(starts.sort((a, b) => a - b))].map((overTokens) => ({
    from,
    overTokens: overTokens || undefined,
    perMillion: rates.map((rate) =>
      typeof rate === 'object' ? (rate.tiers.findLast(({ start }) => start <= overTokens)?.price ?? rate.base) : rate!,
    ),
  }));
}

function toListedModel({ id, match, prices }: ModelInfo): ListedModel[] {
  const periods = Array.isArray(prices) ? prices : [{ prices }];
  const isUsable = periods.every(
    ({ constraint, prices }) => constraint?.type !== 'time_of_date' && prices.input_mtok && prices.output_mtok,
  );
  if (!isUsable) return [];
  const rates = periods.flatMap(({ constraint, prices }) =>
    toRates(prices, constraint?.type === 'start_date' ? constraint.start_date : undefined),
  );
  return [{ id, pattern: toPattern(match), rates }];
}

export function listPricesSource(): string {
  const manifest = readFileSync('node_modules/@pydantic/genai-prices/package.json', 'utf8');
  const { version } = JSON.parse(manifest) as { version: string };
  if (!PUBLISHED[version]) throw new Error(`Add the date of genai-prices ${version} to scripts/build-prices.ts.`);
  const models = Object.entries(MAKERS).flatMap(([providerId, ownIds]) =>
    findProvider({ providerId })!
      .models.filter(({ id }) => ownIds.test(id) && !NOT_FOR_TEXT.test(id))
      .flatMap(toListedModel),
  );
  return `// Written by scripts/build-prices.ts from @pydantic/genai-prices ${version} (MIT, © Pydantic Services Inc.).
import type { PriceList } from './prices.js';

export const LIST_PRICES: PriceList = {
  date: '${PUBLISHED[version]}',
  models: [
${models.map((model) => `    ${JSON.stringify(model)},`).join('\n')}
  ],
};
`;
}

export function buildPrices(): void {
  const source = listPricesSource();
  if (readFileSync(LIST_PRICES_PATH, 'utf8') !== source) writeFileSync(LIST_PRICES_PATH, source);
}
