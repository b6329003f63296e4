import { bisect } from '../reader/byte-store.js';
import { Lane, LANE_COUNT } from '../model/vocabulary.js';
import type { TimelineLayout, Strand } from './layout.js';
import { clamp } from './scale.js';
import type { LaneTrack, Track } from './track.js';

/** The overview and the ruler stay at the top, and the rows scroll under them. */
export const OVERVIEW_PX = 28;
export const HEAD_PX = OVERVIEW_PX + 34;
const MIN_ROW_PX = 20;
/** Just enough for a label inside a bar. */
const MIN_COMPACT_ROW_PX = 17;
const MAX_ROW_PX = 34;
/** The token row is this many rows high. */
const TOKEN_ROWS = 1.8;

const ALL_LANES = Array.from({ length: LANE_COUNT }, (_, lane) => lane);
/** What a reader looks for first. A compact timeline keeps these, however short it is. */
const MAJOR_LANES: number[] = [Lane.input, Lane.responses, Lane.tools, Lane.mcp];

/** Given for a compact timeline, which leaves out empty lanes, and minor ones unless there is room for all. */
export interface LaneFolding {
  /** The main agent's lane that shows in any case, since it holds the selection. */
  keptLane?: number;
}

/** The main agent's lanes that show, and whether the token row does. */
function shownRows(layout: TimelineLayout, roomPx: number, folding?: LaneFolding) {
  const hasTokens = layout.calls.steps.length > 0;
  if (!folding) return { lanes: ALL_LANES, hasTokens };
  const tracks = layout.strands[layout.mainStream]?.lanes ?? [];
  const used = ALL_LANES.filter((lane) => tracks[lane]);
  const hasFailure = (track: Track) => track.heaviest(layout.isFailure, 0, track.steps.length) >= 0;
  const major = used.filter(
    (lane) => MAJOR_LANES.includes(lane) || lane === folding.keptLane || hasFailure(tracks[lane]!),
  );
  const hasRoom = (used.length + TOKEN_ROWS + layout.subagentRows.length) * MIN_ROW_PX <= roomPx;
  return hasRoom || major.length === 0 ? { lanes: used, hasTokens } : { lanes: major, hasTokens: false };
}

export type TimelineRow = { top: number; height: number } & (
  | { kind: 'lane'; lane: number; track?: LaneTrack; /** Set in an expanded subagent. */ strand?: Strand }
  | { kind: 'tokens'; track: Track }
  | { kind: 'subagents'; strands: Strand[]; isFirst: boolean }
  /** Heads the lanes of an expanded subagent. */
  | { kind: 'title'; strand: Strand }
);

/** The rows from top to bottom. Their `top` counts from the top of the canvas before any scrolling. */
export class Rows {
  readonly list: TimelineRow[] = [];
  bottom = HEAD_PX;
  readonly #rowByContent = new Map<LaneTrack | Strand | undefined, TimelineRow>();

  /** Rows grow to fill `heightPx`, but expanding a subagent never resizes them. */
  constructor(
    readonly layout: TimelineLayout,
    readonly isExpanded: (strand: Strand) => boolean,
    heightPx: number,
    folding?: LaneFolding,
  ) {
    const { calls, strands, mainStream, subagentRows } = layout;
    const { lanes, hasTokens } = shownRows(layout, heightPx - HEAD_PX, folding);
    const minRowPx = folding ? MIN_COMPACT_ROW_PX : MIN_ROW_PX;
    const wanted = lanes.length + (hasTokens ? TOKEN_ROWS : 0) + subagentRows.length;
    const rowPx = clamp(Math.floor((heightPx - HEAD_PX) / wanted), minRowPx, MAX_ROW_PX);
    const place = (height = rowPx) => ({ height, top: (this.bottom += height) - height });
    const add = (row: TimelineRow, content: (LaneTrack | Strand | undefined)[] = []) => {
      this.list.push(row);
      for (const item of content) if (item) this.#rowByContent.set(item, row);
    };

    for (const lane of lanes) {
      const track = strands[mainStream]?.lanes[lane];
      add({ kind: 'lane', lane, track, ...place() }, [track]);
    }
    if (hasTokens) add({ kind: 'tokens', track: calls, ...place(Math.floor(rowPx * TOKEN_ROWS)) });
    subagentRows.forEach((strands, index) => {
      add({ kind: 'subagents', strands, isFirst: index === 0, ...place() }, strands);
      for (const strand of strands.filter(isExpanded)) {
        add({ kind: 'title', strand, ...place(MIN_ROW_PX + 2) });
        strand.lanes.forEach((track, lane) => add({ kind: 'lane', lane, track, strand, ...place() }, [track]));
      }
    });
  }

  /** The index of the row at a height, or the length of the list below the last. */
  indexAt(y: number): number {
    return bisect(this.list.length, (index) => this.list[index].top + this.list[index].height <= y);
  }

  /** The row with a subagent's bar. */
  ofStrand(strand: Strand | undefined): TimelineRow | undefined {
    return this.#rowByContent.get(strand);
  }

  /** A step's lane, or the row with its subagent's bar while that is collapsed. */
  ofStep(step: number): TimelineRow | undefined {
    const { stream, lane } = this.layout.conversation.steps;
    const strand = this.layout.strands[stream[step]];
    return this.#rowByContent.get(strand?.lanes[lane[step]]) ?? this.ofStrand(strand);
  }
}
