import { lintSource } from '@secretlint/core';
import { creator } from '@secretlint/secretlint-rule-preset-recommend';

const config = { rules: [{ id: creator.meta.id, rule: creator }] };

/** The kinds of secret that secretlint finds in a text, as it is written or with its line breaks unescaped. */
export async function lintSecrets(text: string): Promise<string[]> {
  const content = `${text}\n${text.replace(/\\+n/g, '\n')}`;
  const source = { content, filePath: 'output.txt', ext: '.txt', contentType: 'text' } as const;
  const { messages } = await lintSource({ source, options: { config } });
  return [...new Set(messages.map(({ messageId }) => messageId))];
}
