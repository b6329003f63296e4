// The widgets that have a picture: what each loads and draws for its attributes, with no element to run.
import { badInput, parseName, parseSwitch } from '../inputs/parse.js';
import { chartHeading, parseScale } from '../metrics/chart-view.js';
import { chooseAgentMetric, chooseMetric } from '../metrics/choose-metric.js';
import { describeChartCost } from '../metrics/cost/describe.js';
import { loadChart, type ChartQuery, type LoadedChart, type MetricInputs } from '../metrics/load-chart.js';
import { CACHE_SHARE } from '../metrics/metric.js';
import { zonesOf } from '../metrics/notes.js';
import { agentColumns, agentListHeading, parseAgentListKind, parseAgentSort } from '../metrics/rankings/agent-table.js';
import { rankAgents } from '../metrics/rankings/agents.js';
import type { RankedColumn } from '../metrics/rankings/columns.js';
import { describeRankedCosts } from '../metrics/rankings/describe.js';
import type { Ranking } from '../metrics/rankings/ranking.js';
import { parseToolSort, toolColumns, toolListHeading, toolListWords } from '../metrics/rankings/tool-table.js';
import { rankTools } from '../metrics/rankings/tools.js';
import { statMetric } from '../metrics/stat.js';
import { parseTokenTypes } from '../metrics/token-types.js';
import type { Demand, OapClient } from '../oap/client.js';
import { checkName } from '../oap/known-names.js';
import { sortRows } from '../table/columns.js';
import type { Phrase } from '../text/locale.js';
import { WidgetError } from '../widget-error.js';
import { drawChart } from './chart.js';
import type { Sheet } from './frame.js';
import { drawGauge } from './gauge.js';
import { drawRanking } from './ranking.js';
import { drawStat } from './stat.js';
import { hasPicture, PICTURE_TAGS, type PictureTag } from './tags.js';

/** Gives an attribute's value, or undefined if it is not set. */
export type AttributeReader = (name: string) => string | undefined;

export interface PicturedWidget {
  heading: Phrase;
  defaultWidthPx: number;
  /** What it reads, unless it is a list. */
  query?: ChartQuery;
  /** Resolves to a function that gives the SVG. */
  load(client: OapClient, timeZone: string | undefined, demand: Demand): Promise<(sheet: Sheet) => string>;
}

const WIDE_PX = 640;
const NARROW_PX = 320;

function readInputs(attribute: AttributeReader, timeZone: string | undefined): MetricInputs {
  const [service, instance, tool] = ['service', 'instance', 'tool'].map((name) =>
    parseName(name, attribute(name) ?? ''),
  );
  const [from, to, prices] = ['from', 'to', 'prices'].map((name) => attribute(name) ?? '');
  const [compare, coldStage] = ['compare', 'cold-stage'].map((name) => parseSwitch(attribute(name)));
  return { service, instance, tool, from, to, timeZone, prices, compare, coldStage };
}

function metricWidget(
  attribute: AttributeReader,
  query: ChartQuery,
  draw: (sheet: Sheet, loaded: LoadedChart) => string,
  defaultWidthPx = WIDE_PX,
): PicturedWidget {
  return {
    heading: (locale) => chartHeading(locale, query),
    defaultWidthPx,
    query,
    async load(client, timeZone, demand) {
      const inputs = readInputs(attribute, timeZone);
      const loaded = await loadChart(client, { ...inputs, ...query }, demand);
      const facts = { isEmpty: loaded.chart.series.length === 0, coldStage: !!inputs.coldStage };
      await checkName(client, loaded.entity, facts, demand);
      return (sheet) => draw(sheet, loaded);
    },
  };
}

function chartWidget(attribute: AttributeReader, query: ChartQuery): PicturedWidget {
  const scale = parseScale(attribute('scale'));
  return metricWidget(attribute, query, (sheet, loaded) => {
    const { locale } = sheet;
    const view = { locale, metric: query.metric, loaded, zones: zonesOf(sheet, loaded), looks: new Map() };
    return drawChart(sheet, { view, scale, remark: describeChartCost(locale, loaded) });
  });
}

function sortedTable<Row>({ locale }: Sheet, ranking: Ranking<Row>, columns: RankedColumn<Row>[], key: string) {
  const column = columns.find((each) => each.key === key);
  const rows = column ? sortRows(ranking.rows, column, true, locale) : ranking.rows;
  return { ranking, columns, rows, sort: { key, descending: true } };
}

const WIDGETS: Record<PictureTag, (attribute: AttributeReader) => PicturedWidget> = {
  'agent-tokens-chart': (attribute) =>
    chartWidget(attribute, {
      metric: chooseMetric('tokens', 'by', attribute('by')),
      types: parseTokenTypes(attribute('types') ?? ''),
    }),

  'agent-metric-chart': (attribute) =>
    chartWidget(attribute, { metric: chooseAgentMetric(attribute('metric'), attribute('by')) }),

  'mcp-tool-chart'(attribute) {
    const tool = parseName('tool', attribute('tool') ?? '');
    if (!tool) throw new WidgetError('bad-input', ({ msg }) => msg('Set tool to an MCP tool’s server/tool name.'));
    return chartWidget(attribute, { metric: chooseMetric('tool', 'metric', attribute('metric')), tool });
  },

  'cache-share-gauge': (attribute) => metricWidget(attribute, { metric: CACHE_SHARE }, drawGauge),

  'agent-stat'(attribute) {
    const metric = statMetric(attribute('metric'));
    return metricWidget(attribute, { metric }, (sheet, loaded) => drawStat(sheet, metric, loaded), NARROW_PX);
  },

  'agent-list'(attribute) {
    const [of, sort] = [parseAgentListKind(attribute('of')), parseAgentSort(attribute('sort'))];
    return {
      heading: (locale) => agentListHeading(locale, of),
      defaultWidthPx: WIDE_PX,
      async load(client, timeZone, demand) {
        const inputs = readInputs(attribute, timeZone);
        const compare = inputs.compare || sort === 'change';
        const ranking = await rankAgents(client, of, { ...inputs, compare }, demand);
        return (sheet) =>
          drawRanking(sheet, {
            ...sortedTable(sheet, ranking, agentColumns(sheet.locale, of, ranking), parseAgentSort(sort, ranking)),
            remark: describeRankedCosts(sheet.locale, ranking),
          });
      },
    };
  },

  'mcp-tool-list'(attribute) {
    const sort = parseToolSort(attribute('sort'));
    return {
      heading: toolListHeading,
      defaultWidthPx: WIDE_PX,
      async load(client, timeZone, demand) {
        const ranking = await rankTools(client, readInputs(attribute, timeZone), demand);
        return (sheet) =>
          drawRanking(sheet, {
            ...sortedTable(sheet, ranking, toolColumns(sheet.locale, ranking), sort),
            ...toolListWords(sheet.locale),
          });
      },
    };
  },
};

/** Throws for a tag that has no picture, and for an attribute of the widget's own that cannot be read. */
export function picturedWidget(tag: string, attribute: AttributeReader): PicturedWidget {
  const name = tag.trim().toLowerCase();
  if (!hasPicture(name)) throw badInput('widget', tag, PICTURE_TAGS.join(', '));
  return WIDGETS[name](attribute);
}
