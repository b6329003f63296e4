// Run by the build, not in the browser.
//
// The wrapper brings its own cursor, legend, time ticks and paths. uPlot is one closure, from which a bundler can
// drop nothing, so these edits turn the options that `canvas.ts` always passes into constants. That halves its size.

const CUTS: [original: string | RegExp, replacement: string][] = [
  // One shared x axis, with no bands, and series that stay as they were given.
  ['const mode = self.mode;', 'const mode = 1;'],
  ['flags != 0 && bands.forEach', 'false && bands.forEach'],
  [/self\.(addSeries|delSeries|addBand|setBand|delBand|setLegend) = .+/g, ''],
  // No legend.
  ['const showLegend = legend.show;', 'const showLegend = false;'],
  ['assign({}, legendOpts, ', 'assign({}, {markers: {}}, '],
  // No cursor, and so no listeners on the host's window for it.
  [/const showCursor = +cursor\.show;/, 'const showCursor = false;'],
  ['assign({}, cursorOpts, ', 'assign({}, {points: {}}, '],
  ['if (cursor.dataIdx == null)', 'if (false)'],
  [/self\.setCursor = [^]+?\n\t};/, ''],
  [/const events = {};[^]+?\n\t};/, 'const events = {};'],
  [/on\((resize|scroll), win, invalidateRects.+/g, ''],
  // No time scales.
  [/\bisTime += [^;]+;/g, 'isTime = false;'],
  [/const _tzDate [^]+?const _timeSeriesVal .+/, ''],
  [/const \[ timeIncrs.+/g, ''],
  [/const (localTz|days3|months3) = .+/g, 'const $1 = null;'],
  // No selection and no syncing.
  [/\bselect\.show\b/g, 'false'],
  ['self.setSelect = setSelect;', ''],
  [/const seriesIdxMatcher = [^]+?self\.pub = pub;/, ''],
  [/sync\.unsub\(self\);|_pub && pubSync\(.+/g, ''],
  // No built-in ranges, ticks, axis titles, paths or helpers.
  [/let rn = sc\.range;[^]+?\)\);\s+sc\.auto = .+/, 'sc.auto = fnOrSelf(sc.auto);'],
  [/\[_min, _max\] = range\w+\(_min, _min, .+/g, ';'],
  [/axis\.(splits|filter) = fnOrSelf\(.+/g, ''],
  [/axis\.label != null/g, 'false'],
  [/const (linearPath|pointsPath) = .+/g, 'const $1 = null;'],
  [/uPlot\.assign = [^]+(?=export)/, 'uPlot.pxRatio = pxRatio;\n'],
];

/** The version is pinned, and an edit that no longer applies stops the build. */
export function trimUplot(code: string): string {
  return CUTS.reduce((text, [original, replacement]) => {
    const trimmed = text.replace(original, replacement);
    if (trimmed === text) throw new Error(`uPlot has changed: review ${String(original)} in trim-uplot.ts`);
    return trimmed;
  }, code);
}
