import { parseArgs, type ParseArgsConfig } from 'node:util';

export interface Flag {
  help: string;
  /** What its value is called in the help. A flag without one is a switch. */
  value?: string;
  repeats?: true;
}

/** Something the operator typed that cannot be used. Only its message is printed. */
export class UsageError extends Error {}

const variableOf = (name: string) => `OAP_WIDGETS_${name.toUpperCase().replaceAll('-', '_')}`;

export function describeFlags(flags: Record<string, Flag>, example = 'allow-origin'): string {
  const lines = Object.entries(flags).map(([name, { help, value = '', repeats }]) => {
    const text = `${help}${repeats ? ' Repeatable.' : ''}`.replaceAll('\n', `\n${' '.repeat(28)}`);
    return `  ${`--${name} ${value}`.padEnd(26)}${text}`;
  });
  const repeating = Object.values(flags).some(({ repeats }) => repeats)
    ? '\nIn a variable, put one value on each line; hosts and origins may also be separated by commas.'
    : '';
  return `${lines.join('\n')}

Each flag is also an environment variable: --${example} is ${variableOf(example)}. A flag wins over its variable.${repeating}`;
}

function fromVariable(name: string, flag: Flag, env: NodeJS.ProcessEnv): string[] {
  const variable = variableOf(name);
  const text = env[variable];
  // Other unknown names are left alone: Kubernetes sets its own, such as OAP_WIDGETS_SERVICE_HOST.
  if (flag.repeats && `${variable}S` in env)
    throw new UsageError(`${variable}S is not read. Use ${variable}, with one value on each line.`);
  if (text === undefined) return [];
  if (flag.value) {
    if (!text.trim()) throw new UsageError(`${variable} is empty. Give it a value, or leave it unset.`);
    return text.split('\n').filter((line) => line.trim());
  }
  if (/^(1|true|yes|on)$/i.test(text.trim())) return ['true'];
  if (/^(0|false|no|off|)$/i.test(text.trim())) return [];
  throw new UsageError(`${variable} takes true or false, not "${text}".`);
}

/**
 * Refuses arguments that belong to no flag, as when a shell splits an unquoted value at its spaces. They may be part of
 * a secret, so the message never quotes them.
 */
function refuseStrayArguments(args: string[], options: NonNullable<ParseArgsConfig['options']>): void {
  let lastFlag: { rawName: string; value?: string } | undefined;
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'option' && Object.hasOwn(options, token.name)) lastFlag = token;
    // The strict parse reports an unknown flag. After a header's name, though, it is a value that starts with a dash.
    else if (token.kind === 'option' && !lastFlag?.value?.endsWith(':')) return;
    else if (!lastFlag) throw new UsageError('Each value needs its flag before it. See --help.');
    else if (lastFlag.value === undefined) throw new UsageError(`${lastFlag.rawName} takes no value.`);
    else throw new UsageError(`${lastFlag.rawName} takes one value. Put quotes around a value that has spaces.`);
  }
}

/** Every flag's values, from the arguments or else the environment. A switch that is on has one value. */
export function readFlags<Name extends string>(
  flags: Record<Name, Flag>,
  args: string[],
  env: NodeJS.ProcessEnv,
): Record<Name, string[]> {
  const all = Object.entries<Flag>(flags);
  const options = Object.fromEntries(
    all.map(([name, { value }]) => [name, { type: value ? 'string' : 'boolean', multiple: true } as const]),
  );
  refuseStrayArguments(args, options);
  let given: Record<string, (string | boolean)[] | undefined>;
  try {
    given = parseArgs({ args, options }).values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split('. ')[0]}. See --help.`);
  }
  const read = ([name, flag]: [string, Flag]) => {
    const values = given[name]?.map(String) ?? fromVariable(name, flag, env);
    if (flag.value && !flag.repeats && values.length > 1) throw new UsageError(`--${name} can be given only once.`);
    // An unset shell variable must not quietly lift a limit, as an empty --service would.
    if (values.some((value) => !value.trim())) throw new UsageError(`--${name} is empty.`);
    return [name, values.map((value) => value.trim())];
  };
  return Object.fromEntries(all.map(read)) as Record<Name, string[]>;
}

export function wholeNumber(name: string, text: string, max = Number.MAX_SAFE_INTEGER): number {
  if (/^\d+$/.test(text.trim()) && Number(text) <= max) return Number(text);
  throw new UsageError(`--${name} takes a whole number up to ${max}, not "${text}".`);
}

/** Runs a command, and turns what the operator can fix into one line and an exit code. */
export function runCommand(main: () => Promise<void>): void {
  main().catch((error: NodeJS.ErrnoException) => {
    console.error(error instanceof UsageError || error.syscall ? error.message : error);
    process.exit(error instanceof UsageError ? 2 : 1);
  });
}
