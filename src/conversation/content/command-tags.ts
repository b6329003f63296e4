// Claude Code records commands, their output and its own remarks inside tags.

const TAG_NAMES =
  'command-(?:message|name|args)|local-command-(?:stdout|stderr|caveat)|bash-(?:input|stdout|stderr)|system-reminder|task-notification|tool_use_error';
/** A preview can end anywhere: inside the text, or inside the tag that closes it. */
const TAGGED = new RegExp(String.raw`\s*<(${TAG_NAMES})>([^]*?)(?:</\1>|(?:</[\w-]*)?…?$)`, 'gy');
const CUT_TAG = /^\s*(?:<[\w-]*…?)?$/;

const FIELD = /<([\w-]+)>([^]*?)(?:<\/\1>|$)/g;

function wordsIn(tag: string, inside: string): string {
  const words = inside.replace(/^\n+/, '').trimEnd();
  if (tag === 'task-notification') return words.replace(FIELD, '$1: $2');
  return tag === 'bash-input' ? `! ${words}` : words;
}

/** What the tags hold, such as `/review main`. A text that is not made of such tags alone stays as it is. */
export function withoutTags(text: string): string {
  const matches = /^\s*</.test(text) ? [...text.matchAll(TAGGED)] : [];
  const last = matches.at(-1);
  if (!last || !CUT_TAG.test(text.slice(last.index + last[0].length))) return text;
  const inside = (name: string) => matches.find(([, tag]) => tag === name)?.[2].trim();
  const command = [inside('command-name') || inside('command-message'), inside('command-args')];
  const others = matches.filter(([, tag]) => !tag.startsWith('command-')).map(([, tag, words]) => wordsIn(tag, words));
  return [command.filter(Boolean).join(' '), ...others].filter(Boolean).join('\n');
}
