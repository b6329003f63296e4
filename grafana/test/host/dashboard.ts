// Turns a dashboard's JSON into Scenes. Grafana's own converter is not published, so this reads only the fields in use.
import * as scenes from '@grafana/scenes';

function toVariable({ current, ...variable }) {
  const state = { ...variable, ...current };
  switch (variable.type) {
    case 'datasource':
      return new scenes.DataSourceVariable({ ...state, pluginId: variable.query });
    case 'query':
      return new scenes.QueryVariable(state);
    case 'custom':
      return new scenes.CustomVariable({ ...state, isMulti: variable.multi });
    case 'textbox':
      return new scenes.TextBoxVariable({ value: variable.query, ...state });
  }
  throw new Error(`Unknown variable type ${variable.type}`);
}

/** `repeatedFor` stands for what Grafana gives each copy of a repeated panel: its own value of a variable. */
function toGridItem({ id, type, title, options, repeatedFor, gridPos: { x, y, w, h } }) {
  const $variables =
    repeatedFor && new scenes.SceneVariableSet({ variables: [new scenes.LocalValueVariable(repeatedFor)] });
  const body = new scenes.VizPanel({ key: `panel-${id}`, pluginId: type, title, options, $variables });
  return new scenes.SceneGridItem({ x, y, width: w, height: h, body });
}

export function toScene({ time, timezone, weekStart, graphTooltip, liveNow, templating, panels }) {
  return new scenes.EmbeddedScene({
    $timeRange: new scenes.SceneTimeRange({ ...time, timeZone: timezone, weekStart }),
    $variables: new scenes.SceneVariableSet({ variables: (templating?.list ?? []).map(toVariable) }),
    $behaviors: [
      new scenes.behaviors.CursorSync({ sync: graphTooltip }),
      new scenes.behaviors.LiveNowTimer({ enabled: liveNow }),
    ],
    controls: [
      new scenes.VariableValueSelectors({}),
      new scenes.SceneControlsSpacer(),
      new scenes.SceneTimePicker({ isOnCanvas: true }),
      new scenes.SceneRefreshPicker({ isOnCanvas: true }),
    ],
    body: new scenes.SceneGridLayout({ children: panels.map(toGridItem) }),
  });
}
