import type { ChangeRecord, FileChange } from '../document-types.js';

/** The four things that a record with no files can mean. */
export type EmptyMeaning = 'not-observed' | 'list-not-kept' | 'unknown' | 'nothing-changed';

export function emptyMeaning({ basis, changed_files, coverage }: ChangeRecord): EmptyMeaning {
  if (basis === 'skipped_read_only') return 'not-observed';
  if (changed_files !== null && changed_files > 0) return 'list-not-kept';
  return changed_files === null || coverage === 'partial' ? 'unknown' : 'nothing-changed';
}

/** One step's records, with the runtime's own patch first. */
export function runtimeFirst(records: readonly ChangeRecord[]): ChangeRecord[] {
  const rank = ({ captured_by }: ChangeRecord) => (captured_by === 'claude-code' ? 0 : 1);
  return [...records].sort((a, b) => rank(a) - rank(b));
}

export interface Observation {
  record: ChangeRecord;
  change: FileChange;
}

export interface ChangedFile {
  root: string;
  path: string;
  /** In the order they happened. Two producers can see the same change, so their lines must not be added up. */
  observations: Observation[];
}

export interface ChangedFiles {
  /** Once per root and path, sorted. */
  files: ChangedFile[];
  /** Records that may have changed files they do not list. */
  incompleteRecords: number;
}

function isIncomplete(record: ChangeRecord): boolean {
  const listed = record.changes?.length ?? 0;
  if (listed === 0) return ['list-not-kept', 'unknown'].includes(emptyMeaning(record));
  return record.coverage === 'partial' || (record.changed_files ?? 0) > listed;
}

export function changedFiles(records: readonly ChangeRecord[]): ChangedFiles {
  const byKey = new Map<string, ChangedFile>();
  for (const record of records) {
    const root = record.root?.path ?? '';
    for (const change of record.changes ?? []) {
      const key = `${root}\0${change.path}`;
      if (!byKey.has(key)) byKey.set(key, { root, path: change.path, observations: [] });
      byKey.get(key)!.observations.push({ record, change });
    }
  }
  const files = [...byKey.keys()].sort().map((key) => byKey.get(key)!);
  return { files, incompleteRecords: records.filter(isIncomplete).length };
}
