import type { GrafanaTheme2, PanelProps } from '@grafana/data';
import { config } from '@grafana/runtime';
import { Alert, useTheme2 } from '@grafana/ui';
import React, { useLayoutEffect, useRef, useState } from 'react';
import { grafanaFetch } from '../shared/proxy.js';
import { describeElement, type Attributes } from './attributes.js';
import type { PanelOptions } from './options.js';
import {
  useClearedVariables,
  usePicks,
  useRangePicks,
  useRefresh,
  useSharedCrosshair,
  type WidgetElement,
} from './use-dashboard.js';
import { WIDGETS, type Tag } from './widgets.js';

type Props = PanelProps<PanelOptions>;

function themeStyle({ colors, typography }: GrafanaTheme2) {
  return {
    color: colors.text.primary,
    '--oap-text-color': colors.text.primary,
    '--oap-muted-color': colors.text.secondary,
    '--oap-surface-color': colors.background.primary,
    '--oap-border-color': colors.border.medium,
    '--oap-accent-color': colors.primary.text,
    '--oap-danger-color': colors.error.text,
    '--oap-warning-color': colors.warning.text,
    '--oap-success-color': colors.success.text,
    '--oap-monospace-font': typography.fontFamilyMonospace,
  };
}

/** Sets only what has changed, since whatever a host sets replaces what the reader picked. */
function useAttributes(widget: WidgetElement | null, attributes: Attributes): void {
  const given = useRef<Attributes>({}).current;
  useLayoutEffect(() => {
    if (!widget) return;
    for (const [name, value] of Object.entries(attributes)) {
      if (value === (given[name] ?? '')) continue;
      given[name] = value;
      if (value) widget.setAttribute(name, value);
      else widget.removeAttribute(name);
    }
  });
}

function Widget({ tag, attributes, panel }: { tag: Tag; attributes: Attributes; panel: Props }) {
  const [widget, setWidget] = useState<WidgetElement | null>(null);
  const theme = useTheme2();
  useAttributes(widget, { ...attributes, theme: theme.isDark ? 'dark' : 'light' });
  useLayoutEffect(() => void Object.assign(widget ?? {}, { fetch: grafanaFetch }), [widget]);
  useClearedVariables(attributes, panel.options);
  usePicks(widget, panel.options);
  useRangePicks(widget, panel);
  useRefresh(widget, panel.timeRange);
  useSharedCrosshair(WIDGETS[tag].hasCrosshair ? widget : null);
  // No `oap-scope` goes around it: widgets outside any scope share their selected step across the page.
  return (
    <div
      lang={config.bootData.user.language || undefined}
      style={{ width: panel.width, height: panel.height, ...themeStyle(theme) }}
    >
      {React.createElement(tag, { ref: setWidget })}
    </div>
  );
}

export function Panel(props: Props) {
  let element;
  try {
    element = describeElement(props);
  } catch (error) {
    return <Alert severity="warning" title={(error as Error).message} />;
  }
  return <Widget key={element.tag} {...element} panel={props} />;
}
