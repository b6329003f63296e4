import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { generateConversation } from '../../demo/sample-oap/conversations/index.js';

export const VIEW_PATH = '/ai-agent/conversations/bench/v1/view?service=Bench&instance=bench';

/** The path of a generated conversation, which is kept for later runs. */
export function generatedDocument(preset: string, seed: number): string {
  const path = `.cache/bench/${preset}-${seed}.json`;
  mkdirSync('.cache/bench', { recursive: true });
  if (!existsSync(path)) writeFileSync(path, generateConversation(preset, seed).view());
  return path;
}
