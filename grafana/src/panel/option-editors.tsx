import {
  getDefaultTimeRange,
  dateTime,
  type PanelOptionsEditorBuilder,
  type SelectFieldConfigSettings,
  type StandardEditorProps,
} from '@grafana/data';
import React, { useCallback } from 'react';
import { NamePicker } from '../shared/name-picker.js';
import { listNames, type NameKind } from '../shared/names.js';
import { findDataSource, listDataSources } from '../shared/proxy.js';
import { resolve } from '../shared/variables.js';
import { INPUT_OPTIONS, textOption, type InputOption, type InputOptionName, type PanelOptions } from './options.js';
import { DEFAULT_TAG, WIDGETS, type Choice, type Tag } from './widgets.js';

type Builder = PanelOptionsEditorBuilder<PanelOptions>;
type EditorProps<Settings> = StandardEditorProps<string | undefined, Settings, PanelOptions>;

/** An editor is not told the dashboard's range. */
const NAMES_SEEN_WITHIN_DAYS = 30;
const WIDGET_CATEGORY = ['Widget'];

const toSelectable = (keywords: Record<string, string>) =>
  Object.entries(keywords).map(([value, label]) => ({ value, label }));

const loadDataSources = () => Promise.resolve(listDataSources().map(({ uid, name }) => ({ value: uid, label: name })));

function DataSourceEditor({ id, value, onChange }: EditorProps<unknown>) {
  return (
    <NamePicker
      id={id}
      value={value}
      placeholder={findDataSource('')?.name}
      load={loadDataSources}
      onChange={onChange}
    />
  );
}

function NameEditor({ id, value, onChange, item, context }: EditorProps<{ kind: NameKind; placeholder: string }>) {
  const { kind, placeholder } = item.settings!;
  const { options = {}, replaceVariables = String } = context;
  const resolveOrEmpty = (text?: string) => {
    try {
      return resolve(text, replaceVariables);
    } catch {
      // The panel beside the editor says what is wrong with the variable.
      return '';
    }
  };
  const sourceName = resolveOrEmpty(options.datasource);
  const agent = kind === 'agents' ? '' : resolveOrEmpty(textOption(options, 'service'));
  const load = useCallback(async () => {
    const source = findDataSource(sourceName);
    const range = { ...getDefaultTimeRange(), from: dateTime().subtract(NAMES_SEEN_WITHIN_DAYS, 'days') };
    return source ? (await listNames(source, { kind, agent, range })).map((name) => ({ value: name })) : [];
  }, [sourceName, kind, agent]);
  return <NamePicker id={id} value={value} placeholder={placeholder} load={load} onChange={onChange} />;
}

function addChoice(
  builder: Builder,
  tag: string,
  attribute: string,
  { label, keywords, isList, forMetric }: Choice,
): void {
  const options = toSelectable(keywords ?? {});
  const shared = {
    path: `attributes.${tag}.${attribute}`,
    name: label,
    category: WIDGET_CATEGORY,
    showIf: ({ widget = DEFAULT_TAG, attributes }: PanelOptions) =>
      widget === tag && (!forMetric || attributes?.[tag]?.metric === forMetric),
    settings: { options, allowCustomValue: true },
  };
  if (!keywords) builder.addBooleanSwitch(shared);
  else if (isList) builder.addMultiSelect({ ...shared, description: 'All, if none is chosen.' });
  else builder.addSelect({ ...shared, defaultValue: options[0].value });
}

function addInput(builder: Builder, path: InputOptionName, option: InputOption): void {
  const shared = {
    path,
    name: option.label,
    description: option.description,
    category: [option.category],
    showIf: ({ widget = DEFAULT_TAG }: PanelOptions) => !!WIDGETS[widget as Tag]?.inputs.includes(path),
  };
  if (option.editor === 'name') builder.addCustomEditor({ ...shared, id: path, editor: NameEditor, settings: option });
  else if (option.editor === 'text') builder.addTextInput({ ...shared, settings: { placeholder: option.placeholder } });
  else if (option.editor === 'switch') builder.addBooleanSwitch(shared);
  else {
    const options = toSelectable(option.keywords);
    builder.addRadio({ ...shared, defaultValue: options[0].value, settings: { options } });
  }
}

export function addOptions(builder: Builder): void {
  const kinds = Object.entries(WIDGETS);
  builder.addSelect<string, SelectFieldConfigSettings<string>>({
    path: 'widget',
    name: 'Widget',
    category: WIDGET_CATEGORY,
    defaultValue: DEFAULT_TAG,
    settings: { options: kinds.map(([value, { label }]) => ({ value, label })) },
  });
  for (const [tag, { choices = {} }] of kinds)
    for (const [attribute, choice] of Object.entries(choices)) addChoice(builder, tag, attribute, choice);
  builder.addCustomEditor({
    id: 'datasource',
    path: 'datasource',
    name: 'Data source',
    category: ['Data'],
    editor: DataSourceEditor,
  });
  for (const [name, option] of Object.entries(INPUT_OPTIONS)) addInput(builder, name as InputOptionName, option);
}
