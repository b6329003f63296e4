// What the element and its `RowsView` agree on.
import type { Listing } from '../../src/conversation/list/listing.js';
import type { Terms } from '../../src/conversation/list/measurer.js';
import type { Widget } from '../shared/base/widget.js';
import type { ItemList } from './item-list.js';

export const SORTS = ['activity', 'tokens', 'cost'] as const;

/** `terms` are there only behind the gateway. */
export type Loaded = Listing & { terms?: Terms };

export type ListHost = Widget & { sort?: string | null; itemListClass?: typeof ItemList; isUnderMetrics: boolean };
