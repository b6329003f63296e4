import { TimeSlice } from '../../async/scheduler.js';
import type { ChangeRecord } from '../model/document-types.js';

/** The four things that a record with no files can mean. */
export type EmptyMeaning = 'not-observed' | 'list-not-kept' | 'unknown' | 'nothing-changed';

export function emptyMeaning({ basis, changed_files, coverage }: ChangeRecord): EmptyMeaning {
  if (basis === 'skipped_read_only') return 'not-observed';
  if (changed_files !== null && changed_files > 0) return 'list-not-kept';
  return changed_files === null || coverage === 'partial' ? 'unknown' : 'nothing-changed';
}

/** One step's records, with the runtime's own patch first. */
export function runtimeFirst(records: readonly ChangeRecord[]): ChangeRecord[] {
  const isRuntimes = ({ captured_by }: ChangeRecord) => captured_by === 'claude-code';
  return records.filter(isRuntimes).concat(records.filter((record) => !isRuntimes(record)));
}

/** Points to one change of a file. The diff stays in its record, so that the list takes little memory. */
export interface Observation {
  /** Indexes into the records, and into that record's `changes`. */
  record: number;
  change: number;
  operation: string;
}

export interface ChangedFile {
  root: string;
  path: string;
  /** In the order they happened. The runtime and a scan can both report the same change, so their lines must not be added up. */
  observations: Observation[];
}

export interface ChangedFiles {
  /** Once per root and path, sorted. */
  files: ChangedFile[];
  /** Records that may have changed files they do not list. */
  incompleteRecords: number;
  /** False where all records are the runtime's own patches, which miss whatever a command changed. */
  wasScanned: boolean;
}

function isIncomplete(record: ChangeRecord): boolean {
  const listed = record.changes?.length ?? 0;
  if (listed === 0) return ['list-not-kept', 'unknown'].includes(emptyMeaning(record));
  return record.coverage === 'partial' || (record.changed_files ?? 0) > listed;
}

export async function changedFiles(
  records: Iterable<ChangeRecord> | AsyncIterable<ChangeRecord>,
  isKept: (record: ChangeRecord) => boolean = () => true,
): Promise<ChangedFiles> {
  const slice = new TimeSlice();
  const byKey = new Map<string, ChangedFile>();
  let [index, incompleteRecords] = [-1, 0];
  let wasScanned = false;
  for await (const record of records) {
    index++;
    if (slice.over) await slice.next();
    wasScanned ||= record.basis !== 'runtime_reported';
    if (!isKept(record)) continue;
    const root = record.root?.path ?? '';
    for (const [change, { path, operation }] of (record.changes ?? []).entries()) {
      if (slice.over) await slice.next();
      const key = `${root}\0${path}`;
      if (!byKey.has(key)) byKey.set(key, { root, path, observations: [] });
      byKey.get(key)!.observations.push({ record: index, change, operation });
    }
    if (isIncomplete(record)) incompleteRecords++;
  }
  const keys = [...byKey.keys()].sort();
  if (slice.over) await slice.next();
  return { files: keys.map((key) => byKey.get(key)!), incompleteRecords, wasScanned };
}
