// A chart made of the parts of Grafana's own Time series panel, for the shared crosshair and for comparing looks.
import { PanelPlugin } from '@grafana/data';
import { EventBusPlugin, UPlotChart, UPlotConfigBuilder, usePanelContext, useTheme2 } from '@grafana/ui';
import * as React from 'react';

const POINTS = 41;

function NativeChart({ width, height, timeRange }) {
  const theme = useTheme2();
  const { eventBus } = usePanelContext();
  const [fromMs, toMs] = [timeRange.from.valueOf(), timeRange.to.valueOf()];
  const [config, data] = React.useMemo(() => {
    const builder = new UPlotConfigBuilder('utc');
    builder.addScale({ scaleKey: 'x', isTime: true, orientation: 0, direction: 1, range: () => [fromMs, toMs] });
    builder.addScale({ scaleKey: 'y', orientation: 1, direction: 1 });
    builder.addAxis({ scaleKey: 'x', isTime: true, placement: 'bottom', timeZone: 'utc', theme });
    builder.addAxis({ scaleKey: 'y', placement: 'left', theme });
    builder.addSeries({
      scaleKey: 'y',
      drawStyle: 'line',
      lineColor: '#73bf69',
      lineWidth: 1,
      showPoints: 'never',
      theme,
    });
    const indexes = [...Array(POINTS).keys()];
    const times = indexes.map((index) => fromMs + (index * (toMs - fromMs)) / (POINTS - 1));
    return [builder, [times, indexes.map((index) => 5 + Math.sin(index / 3))]];
  }, [theme, fromMs, toMs]);
  return (
    <UPlotChart key={config.uid} width={width} height={height} config={config} data={data}>
      <EventBusPlugin config={config} eventBus={eventBus} />
    </UPlotChart>
  );
}

export const nativePanel = Object.assign(new PanelPlugin(NativeChart), {
  meta: { id: 'native', skipDataQuery: true, info: { version: '1.0.0' } },
});
