// What `oap-agent-widgets` gives to bundlers and to Node.
export * from './all.js';

// The types of events' details and of the elements' `data`.
export type { Summary, Usage } from '../src/conversation/model/document-types.js';
export type { Chart, ChartSeries, Comparison, Period } from '../src/metrics/chart.js';
export type { Stat } from '../src/metrics/stat.js';
export type { ConversationRow } from '../src/oap/conversation-list.js';
export type { ConversationListRow } from './conversation-list/columns.js';
export type { Fetch } from '../src/oap/http.js';
export type { PriceTable } from '../src/prices/price-table.js';
export type { Bucket, BucketRange } from '../src/time/buckets.js';
export type { TimeRange } from '../src/time/range.js';
export type { CacheShare } from './cache-share-gauge/cache-share-gauge.js';
export type { Insights } from './conversation-insights/conversation-insights.js';
export type { Choices } from './oap-controls/oap-controls.js';
export type { ErrorInfo, HoverDetail, RangeDetail, SelectDetail, Status, StatusDetail } from './shared/base/events.js';
export type { ConversationData } from './shared/conversation/conversation-widget.js';
