import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../src/gateway/cli/flags.js';
import { storedFromDocument, type StoredConversation } from './sample-oap/conversations/index.js';

function readDocument(path: string): StoredConversation {
  const folder = dirname(path);
  const names = readdirSync(folder).filter((name) => name.endsWith('.sd'));
  const files = new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
  try {
    // Saved documents can share a conversation id, so each folder is a sender of its own.
    return storedFromDocument(readFileSync(path), { service: 'Saved documents', instance: basename(folder), files });
  } catch (cause) {
    throw new UsageError(`${path} cannot be served: ${(cause as Error).message}`, { cause });
  }
}

/** Every `view.json` below a folder, with the `.sd` files beside it. */
export function savedDocuments(folder: string): StoredConversation[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const documents = paths.filter((path) => basename(path) === 'view.json').sort();
  if (documents.length === 0) throw new UsageError(`There is no view.json below ${folder}.`);
  return documents.map((path) => readDocument(resolve(folder, path)));
}
