// What the range and refresh pickers offer.
import { formatDuration } from '../../src/text/format.js';
import { parseRefreshMs } from '../../src/inputs/parse.js';
import { str, type Locale } from '../../src/text/locale.js';
import { DEFAULT_FROM, DEFAULT_TO } from '../../src/time/range.js';

export interface Choice {
  value: string;
  label: string;
  disabled?: boolean;
}

export interface RangePreset extends Choice {
  from: string;
  to: string;
}

const REFRESH_VALUES = ['10s', '30s', '1m', '5m', '15m', '1h'];

export function rangePresets({ msg }: Locale): RangePreset[] {
  const preset = (label: string, from: string, to = 'now') => ({ value: from, label, from, to });
  return [
    preset(msg('Last 15 minutes'), 'now-15m'),
    preset(msg('Last hour'), 'now-1h'),
    preset(msg('Last 4 hours'), 'now-4h'),
    preset(msg('Last 12 hours'), 'now-12h'),
    preset(msg('Last 24 hours'), 'now-24h'),
    preset(msg('Last 3 days'), 'now-3d'),
    preset(msg('Last 7 days'), 'now-7d'),
    preset(msg('Last 14 days'), 'now-14d'),
    preset(msg('Last 30 days'), 'now-30d'),
    preset(msg('Today so far'), 'now/d'),
    preset(msg('Yesterday'), 'now-1d/d', 'now-1d/d'),
    preset(msg('This week so far'), 'now/w'),
    preset(msg('Last week'), 'now-1w/w', 'now-1w/w'),
    preset(msg('This month so far'), 'now/M'),
    preset(msg('Last month'), 'now-1M/M', 'now-1M/M'),
  ];
}

export function findPreset(presets: RangePreset[], from: string, to: string): RangePreset | undefined {
  // A capital M is months.
  const plain = (text: string) => text.replace(/\s/g, '').replace(/[^M]/g, (letter) => letter.toLowerCase());
  return presets.find((each) => each.from === (plain(from) || DEFAULT_FROM) && each.to === (plain(to) || DEFAULT_TO));
}

/** The usual intervals, and the current one if it is another. */
export function refreshChoices(locale: Locale, refresh: string): { choices: Choice[]; current: string } {
  const labelOf = (value: string) => {
    try {
      const refreshMs = parseRefreshMs(value);
      return refreshMs ? locale.msg(str`Every ${formatDuration(locale, refreshMs)}`) : locale.msg('Off');
    } catch {
      return value;
    }
  };
  const choices = ['', ...REFRESH_VALUES].map((value) => ({ value, label: labelOf(value) }));
  const label = labelOf(refresh);
  const usual = choices.find((choice) => choice.label === label);
  return { choices: usual ? choices : [...choices, { value: refresh, label }], current: usual?.value ?? refresh };
}
