// What passes between a widget and its dashboard after the attributes are set.
import {
  DataHoverClearEvent,
  DataHoverEvent,
  type AbsoluteTimeRange,
  type PanelProps,
  type TimeRange,
} from '@grafana/data';
import { locationService } from '@grafana/runtime';
import { usePanelContext } from '@grafana/ui';
import { useEffect, useRef } from 'react';
import { PLACE_NAMES } from '../../../src/inputs/names.js';
import { ALL_AGENTS } from '../../../src/oap/server.js';
import type { Attributes } from './attributes.js';
import type { PanelOptions } from './options.js';
import { setVariables } from './picks.js';

export type WidgetElement = HTMLElement & { refreshNow(): void };

/** With "Refresh live dashboards" on, a new range comes ten times a second. */
const LIVE_TICK_MS = 250;
const LIVE_REFRESH_MS = 10_000;

/** These offer ranges such as "Last 7 days". After its `oap-range`, such a choice comes as text in an `oap-select`. */
const RANGE_PICKERS = 'oap-controls, conversation-list';

/** A drag or a chosen range sets the dashboard's range. A relative one stays relative, and so moves with the clock. */
export function useRangePicks(widget: WidgetElement | null, { onChangeTimeRange }: PanelProps<PanelOptions>): void {
  useEffect(() => {
    const stop = new AbortController();
    let instants: AbsoluteTimeRange;
    widget?.addEventListener(
      'oap-range',
      (event) => {
        instants = { from: event.detail.fromMs, to: event.detail.toMs };
        if ((event.composedPath()[0] as Element).matches(RANGE_PICKERS)) return;
        event.preventDefault();
        onChangeTimeRange(instants);
      },
      stop,
    );
    widget?.addEventListener(
      'oap-select',
      (event) => {
        const { from, to } = event.detail;
        if (!from || !to) return;
        event.preventDefault();
        if (from.startsWith('now') && to.startsWith('now')) locationService.partial({ from, to });
        else onChangeTimeRange(instants);
      },
      stop,
    );
    return () => stop.abort();
  }, [widget, onChangeTimeRange]);
}

/** A pick sets the dashboard's variables. */
export function usePicks(widget: WidgetElement | null, options: PanelOptions): void {
  useEffect(() => {
    const stop = new AbortController();
    widget?.addEventListener(
      'oap-select',
      (event) => setVariables(options, event.detail) && event.preventDefault(),
      stop,
    );
    return () => stop.abort();
  }, [widget, options]);
}

/**
 * A conversation belongs to one agent, and a step to one conversation. When another panel or Grafana's own picker
 * changes the first and leaves the second, this clears the second's variable.
 */
export function useClearedVariables(attributes: Attributes, options: PanelOptions): void {
  const shown = useRef(attributes);
  useEffect(() => {
    const before = shown.current;
    shown.current = attributes;
    const isLeft = (name: string) => !!attributes[name] && attributes[name] === before[name];
    const hasNewAgent = attributes.service !== before.service && attributes.service !== ALL_AGENTS;
    if (hasNewAgent && isLeft('conversation')) setVariables(options, { conversation: '', conversationInstance: '' });
    if (before.conversation && before.conversation !== attributes.conversation)
      setVariables(options, Object.fromEntries(PLACE_NAMES.filter(isLeft).map((name) => [name, ''])));
  });
}

/** A panel without queries learns of a refresh only from being given a new `timeRange` object. */
export function useRefresh(widget: WidgetElement | null, timeRange: TimeRange): void {
  const last = useRef({ timeRange, changedMs: -Infinity, refreshedMs: -Infinity }).current;
  useEffect(() => {
    if (timeRange === last.timeRange) return;
    const nowMs = performance.now();
    const isLiveTick = nowMs - last.changedMs < LIVE_TICK_MS && nowMs - last.refreshedMs < LIVE_REFRESH_MS;
    Object.assign(last, { timeRange, changedMs: nowMs }, !isLiveTick && { refreshedMs: nowMs });
    // If the range is another one, the widget is loading already and ignores this.
    if (!isLiveTick) widget?.refreshNow();
  }, [widget, timeRange, last]);
}

/** Follows the dashboard's "Graph tooltip" setting. */
export function useSharedCrosshair(widget: WidgetElement | null): void {
  const { eventBus, sync } = usePanelContext();
  useEffect(() => {
    if (!widget) return;
    const stop = new AbortController();
    const isShared = () => !!sync?.();
    const show = (atMs?: number | null) => widget.setAttribute('crosshair', String((isShared() && atMs) || ''));
    widget.addEventListener(
      'oap-hover',
      ({ detail: { atMs } }) => {
        if (isShared())
          eventBus.publish(atMs ? new DataHoverEvent({ point: { time: atMs } }) : new DataHoverClearEvent());
      },
      stop,
    );
    const subscriptions = [
      eventBus.subscribe(DataHoverEvent, ({ payload }) => show(payload.point.time)),
      eventBus.subscribe(DataHoverClearEvent, () => show()),
    ];
    return () => {
      stop.abort();
      for (const subscription of subscriptions) subscription.unsubscribe();
    };
  }, [widget, eventBus, sync]);
}
