// Stand-ins for the pages that Grafana puts a plugin's editors in.
import { PanelOptionsEditorBuilder } from '@grafana/data';
import { getDataSourceSrv } from '@grafana/runtime';
import { Field } from '@grafana/ui';
import { get, set } from 'lodash';
import * as React from 'react';

export function OptionsPane({ plugin, panel }) {
  const { options } = panel.useState();
  const context = { data: [], options, replaceVariables: panel.interpolate };
  const builder = new PanelOptionsEditorBuilder();
  plugin.getPanelOptionsSupplier()(builder, context);
  return builder
    .getItems()
    .filter(({ showIf }) => showIf?.(options) ?? true)
    .map((item) => (
      <Field key={item.path} label={item.name} description={item.description} data-option={item.path}>
        <item.editor
          id={item.path}
          item={item}
          context={context}
          value={get(options, item.path)}
          onChange={(value) => panel.onOptionsChange(set(structuredClone(options), item.path, value), true)}
        />
      </Field>
    ));
}

export function SettingsPage({ plugin }) {
  const [options, setOptions] = React.useState({ url: '', jsonData: {}, secureJsonFields: {} });
  window.savedSettings = options;
  return <plugin.components.ConfigEditor options={options} onOptionsChange={setOptions} />;
}

export function VariablePage({ variable }) {
  const { query, datasource } = variable.useState();
  const [source, setSource] = React.useState();
  React.useEffect(() => void getDataSourceSrv().get(datasource).then(setSource), [datasource]);
  const save = (query) => {
    variable.setState({ query });
    variable.validateAndUpdate().subscribe();
  };
  return source && <source.variables.editor datasource={source} query={query} onChange={save} />;
}
