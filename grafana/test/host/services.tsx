// Stand-ins for the services that live in Grafana's own app, which is not published as a package.
import 'systemjs/dist/system.js';
import 'systemjs/dist/extras/amd.js';
import * as data from '@grafana/data';
import * as runtime from '@grafana/runtime';
import * as scenes from '@grafana/scenes';
import * as ui from '@grafana/ui';
import * as React from 'react';
import * as rxjs from 'rxjs';
import { nativePanel } from './native-panel.js';

const APP_URL = new URL('public/plugins/oapagent-widgets-app/', document.baseURI);
const shared = { react: React, rxjs, '@grafana/data': data, '@grafana/runtime': runtime, '@grafana/ui': ui };
System.addImportMap({ imports: Object.fromEntries(Object.keys(shared).map((name) => [name, `package:${name}`])) });
for (const [name, module] of Object.entries(shared)) System.set(`package:${name}`, { ...module });

/** Loads a built plugin with its `plugin.json`, as Grafana does. */
export async function loadPlugin(folder) {
  const meta = await (await fetch(new URL(`${folder}/plugin.json`, APP_URL))).json();
  const { plugin } = await System.import(new URL(`${folder}/module.js?_cache=${meta.info.version}`, APP_URL).href);
  return Object.assign(plugin, { meta });
}

const EDITORS = {
  text: ({ id, value = '', onChange, item }) => (
    <ui.Input
      id={id}
      value={value}
      placeholder={item.settings?.placeholder}
      onChange={({ target }) => onChange(target.value)}
    />
  ),
  boolean: ({ id, value = false, onChange }) => <ui.Switch id={id} value={value} onChange={() => onChange(!value)} />,
  radio: ({ value, onChange, item }) => <ui.RadioButtonGroup {...item.settings} value={value} onChange={onChange} />,
  select: ({ id, value, onChange, item }) => (
    <ui.Select inputId={id} {...item.settings} value={value} onChange={(chosen) => onChange(chosen.value)} />
  ),
  'multi-select': ({ id, value, onChange, item }) => (
    <ui.MultiSelect
      inputId={id}
      {...item.settings}
      value={value}
      onChange={(all) => onChange(all.map(({ value }) => value))}
    />
  ),
};

export async function startServices(currentScene) {
  data.standardEditorsRegistry.setInit(() => Object.entries(EDITORS).map(([id, editor]) => ({ id, name: id, editor })));
  data.standardFieldConfigEditorRegistry.setInit(() => []);
  runtime.setAppEvents(new data.EventBusSrv());
  runtime.setRunRequest((_source, request, query) =>
    query(request).pipe(rxjs.map((reply) => ({ state: data.LoadingState.Done, series: reply.data }))),
  );

  const [panel, source] = await Promise.all(['panel', 'datasource', '.'].map(loadPlugin));
  const panels = new Map([panel, nativePanel].map((plugin) => [plugin.meta.id, plugin]));
  runtime.setPluginImportUtils({
    getPanelPluginFromCache: (id) => panels.get(id),
    importPanelPlugin: async (id) => panels.get(id),
  });

  const replace = (text, scopedVars, format) =>
    scenes.sceneGraph.interpolate(
      scopedVars?.__sceneObject?.value.valueOf() ?? currentScene(),
      text,
      scopedVars,
      format,
    );
  runtime.setTemplateSrv({
    replace,
    getVariables: () => currentScene().state.$variables.state.variables.map(({ state }) => state),
  });

  const { meta } = source;
  const allSettings = (window.setup.dataSources ?? ['gateway']).map((uid) => ({
    uid,
    name: `Source ${uid}`,
    type: meta.id,
    url: `/api/datasources/proxy/uid/${uid}`,
    jsonData: {},
    meta,
  }));
  const getInstanceSettings = (ref, scopedVars) =>
    allSettings.find(({ uid }) => uid === replace(ref.uid ?? ref, scopedVars));
  runtime.setDataSourceSrv({
    getInstanceSettings,
    get: async (ref, scopedVars) => new source.DataSourceClass(getInstanceSettings(ref, scopedVars)),
    getList: ({ pluginId }) => allSettings.filter(({ type }) => type === pluginId),
  });
  return { panel, source };
}
