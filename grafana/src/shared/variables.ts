// Reads options that may name a dashboard variable.
import { getTemplateSrv } from '@grafana/runtime';

export type Interpolate = (text: string) => string;

/** How Grafana writes "All" in a URL. */
export const ALL = '$__all';

/** The variable's name, if `text` is one variable and nothing else. */
export function variableIn(text: string | undefined): string | undefined {
  const match = /^\s*\$(?:(\w+)|\{(\w+)\})\s*$/.exec(text ?? '');
  const name = match?.[1] ?? match?.[2];
  return name?.startsWith('__') ? undefined : name;
}

/**
 * What an option stands for now. "All" gives an empty string. Throws for a variable that is missing or holds several values,
 * which Grafana would pass on as a name that OAP does not know.
 */
export function resolve(text: string | undefined, interpolate: Interpolate): string {
  const name = variableIn(text);
  if (!name) return interpolate(text ?? '');
  // Only this format tells "All" from a list, and a list from a name with a comma.
  const reference = `\${${name}:queryparam}`;
  const query = interpolate(reference);
  if (query === reference) throw new Error(`This dashboard has no variable $${name}. Add it, or change the option.`);
  const values = new URLSearchParams(query).getAll(`var-${name}`);
  if (values.includes(ALL)) return '';
  if (values.length > 1)
    throw new Error(`$${name} holds ${values.length} values. Choose one or All, or repeat the panel by $${name}.`);
  return values.at(0) ?? '';
}

export const dashboardVariables = () => getTemplateSrv().getVariables();
