import { getDefaultTimeRange, type DataSourceInstanceSettings } from '@grafana/data';
import type { DataQuery } from '@grafana/schema';
import { Field, RadioButtonGroup } from '@grafana/ui';
import React, { useCallback, useEffect } from 'react';
import { NamePicker } from '../shared/name-picker.js';
import { listNames, NAME_KINDS, type NameKind } from '../shared/names.js';

export interface VariableQuery extends DataQuery {
  kind?: NameKind;
  /** A name or a variable. Empty for all agents. */
  agent?: string;
}

interface Props {
  datasource: { settings: DataSourceInstanceSettings };
  /** A new variable starts with an empty string. */
  query: VariableQuery | string;
  onChange: (query: VariableQuery) => void;
}

const NEW_QUERY: VariableQuery = { refId: 'names', kind: 'agents' };
const KINDS = Object.entries(NAME_KINDS).map(([value, label]) => ({ value: value as NameKind, label }));

export function VariableEditor({ datasource: { settings }, query: saved, onChange }: Props) {
  const isNew = typeof saved === 'string' || !saved.kind;
  const query = isNew ? NEW_QUERY : saved;
  // Grafana does not run an empty query, so what is shown as chosen must also be saved.
  useEffect(() => {
    if (isNew) onChange(NEW_QUERY);
  }, [isNew, onChange]);
  const loadAgents = useCallback(async () => {
    const names = await listNames(settings, { kind: 'agents', agent: '', range: getDefaultTimeRange() });
    return names.map((value) => ({ value }));
  }, [settings]);
  return (
    <>
      <Field label="List">
        <RadioButtonGroup options={KINDS} value={query.kind} onChange={(kind) => onChange({ ...query, kind })} />
      </Field>
      {query.kind !== 'agents' && (
        <Field label="Of the agent">
          <NamePicker
            id="oap-variable-agent"
            value={query.agent}
            placeholder="All agents"
            load={loadAgents}
            onChange={(agent) => onChange({ ...query, agent })}
          />
        </Field>
      )}
    </>
  );
}
