// Keeps the reader's picks in the dashboard's variables, where other panels and the URL see them.
import { locationService } from '@grafana/runtime';
import type { SelectDetail } from '../../../components/shared/base/events.js';
import { ALL_AGENTS } from '../../../src/oap/server.js';
import { ALL, dashboardVariables, variableIn } from '../shared/variables.js';
import { INPUT_OPTIONS, textOption, type InputOptionName, type PanelOptions } from './options.js';

/** What a variable's URL parameter must be for `value`, or undefined if the variable cannot hold it. */
function toParameter(variableName: string, value: string): string | undefined {
  const variable = dashboardVariables().find(({ name }) => name === variableName);
  if (!variable || variable.type === 'constant') return undefined;
  if (variable.type === 'textbox' || (value && value !== ALL_AGENTS)) return value;
  // A list with no "All" has no empty choice. It corrects itself when the agent that it depends on changes.
  return 'includeAll' in variable && variable.includeAll ? ALL : undefined;
}

/** Sets the variable of each picked input whose option names one. Says whether that took the whole pick. */
export function setVariables(options: PanelOptions, picked: SelectDetail): boolean {
  const parameters: Record<string, string> = {};
  let isWhole = true;
  for (const [input, value] of Object.entries(picked)) {
    const name = Object.hasOwn(INPUT_OPTIONS, input) && variableIn(textOption(options, input as InputOptionName));
    const parameter = name ? toParameter(name, String(value)) : undefined;
    if (parameter !== undefined) parameters[`var-${name}`] = parameter;
    else if (value !== '') isWhole = false;
  }
  if (Object.keys(parameters).length === 0) return false;
  // Steps and searches change with every key, and would fill the browser's history.
  const opensSomething = (['service', 'instance', 'tool', 'conversation'] as const).some((input) => picked[input]);
  locationService.partial(parameters, !opensSomething);
  return isWhole;
}
