// The baseline: ECharts with only the parts that a line chart with a tooltip and a legend needs. It gets its series
// ready-made, in one request.
import { LineChart } from 'echarts/charts';
import { GridComponent, LegendComponent, TooltipComponent } from 'echarts/components';
import { init, use } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';

use([LineChart, GridComponent, TooltipComponent, LegendComponent, CanvasRenderer]);

function draw(box, { timesMs, series }) {
  return new Promise((resolve) => {
    const chart = init(box);
    chart.on('finished', resolve);
    chart.setOption({
      animation: false,
      tooltip: { trigger: 'axis' },
      legend: {},
      xAxis: { type: 'time' },
      yAxis: { type: 'value' },
      series: series.map(({ name, values }) => ({
        name,
        type: 'line',
        showSymbol: false,
        data: values.map((value, index) => [timesMs[index], value]),
      })),
    });
  });
}

globalThis.drawn = fetch('/charts.json')
  .then((response) => response.json())
  .then((charts) => Promise.all([...document.querySelectorAll('.box')].map((box, index) => draw(box, charts[index]))));
