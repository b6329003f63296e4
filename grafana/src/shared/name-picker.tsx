import { Combobox, FieldValidationMessage, type ComboboxOption } from '@grafana/ui';
import React, { useEffect, useState } from 'react';
import { dashboardVariables } from './variables.js';

interface Props {
  id?: string;
  value: string | undefined;
  placeholder?: string;
  /** Called again whenever it is another function. */
  load: () => Promise<ComboboxOption[]>;
  onChange: (value: string) => void;
}

/** Offers the dashboard's variables and what `load` finds, and takes any typed value. */
export function NamePicker({ id, value, placeholder, load, onChange }: Props) {
  const [loaded, setLoaded] = useState<{ options: ComboboxOption[]; problem?: string }>({ options: [] });
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (options) => isCurrent && setLoaded({ options }),
      (error: Error) => isCurrent && setLoaded({ options: [], problem: error.message }),
    );
    return () => void (isCurrent = false);
  }, [load]);
  const variables = dashboardVariables().map(({ name }) => ({ value: `$${name}` }));
  return (
    <div>
      <Combobox
        id={id}
        value={value || null}
        options={[...variables, ...loaded.options]}
        placeholder={placeholder}
        createCustomValue
        isClearable
        onChange={(option) => onChange(option?.value ?? '')}
      />
      {loaded.problem && <FieldValidationMessage>{loaded.problem}</FieldValidationMessage>}
    </div>
  );
}
