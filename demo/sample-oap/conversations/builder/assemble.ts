import { type Observation, type ViewDocument, type ViewFile, type ViewNode, walk } from '../wire.js';
import type { Draft } from './draft.js';
import { digestOf } from './text.js';

const NODE_KEYS =
  `ref refs attrs text state bytes usage flags dropped label reply runs steps tools from to child segment
  name failed result result_state result_bytes request_to_result_ms request_to_result_join duration_ms
  duration_measured_by changes executions provider_bodies children edges`.split(/\s+/) as (keyof ViewNode)[];
/** The fields that a node keeps after its data file has expired. */
const STRUCTURE = new Set('ref refs attrs runs steps tools child segment provider_bodies children edges'.split(' '));

/** Copies trees with their keys in wire order, leaving out what is empty or has expired. */
function onWire(nodes: ViewNode[], expired: Set<number>): ViewNode[] {
  return nodes.map((node) => {
    const bare = expired.has(node.ref!.seq);
    const { id, kind, parent, stream, at } = node;
    const written: Record<string, unknown> = { id, kind, parent, stream, at: bare ? 0 : at };
    for (const key of NODE_KEYS) {
      const value = node[key];
      if ((!value && value !== false) || (bare && !STRUCTURE.has(key))) continue;
      written[key] = key === 'children' ? onWire(node.children!, expired) : value;
    }
    return written as unknown as ViewNode;
  });
}

function tally(names: string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function inTimeOrder(records: Observation[]): Observation[] {
  const rank = ({ captured_by }: Observation) => Number(captured_by !== 'claude-code');
  return records.toSorted(
    (a, b) =>
      Date.parse(a.time) - Date.parse(b.time) || rank(a) - rank(b) || a.ref.seq - b.ref.seq || a.ref.row - b.ref.row,
  );
}

/** The rounds and their entries in `files`. Round files cannot be fetched, so only their digests exist. */
function roundsOf({ log, options }: Draft, dataFiles: ViewFile[]) {
  let previous: string | null = null;
  return Array.from({ length: log.files.at(-1)?.round ?? 0 }, (_, index) => {
    const round = index + 1;
    const own = log.files.filter((file) => file.round === round);
    const [from_seq, through_seq] = [own[0].seq, own.at(-1)!.seq];
    const landed = dataFiles.filter(({ seq }) => seq! >= from_seq && seq! <= through_seq);
    const input_digest = digestOf(landed.map((file) => file.digest).join());
    const digest = digestOf(`${previous}/${input_digest}`);
    const times = {
      from_time: Math.min(...own.map((file) => file.fromMs)),
      through_time: Math.max(...own.map((file) => file.throughMs)),
    };
    const lines = own.reduce((sum, file) => sum + file.rows * 2, 2);
    const file = `_conversations/${options.id}/rounds/r${String(round).padStart(6, '0')}-${digest.slice(0, 12)}.sf`;
    const place = { file, format: 'sf', kind: 'round', seq: null, round, stream: null, run: null } as const;
    const entry: ViewFile = { ...place, lines, bytes: lines * 230, digest: digestOf(digest), ...times };
    const verified = landed.length === own.length;
    const listed = { round, digest, previous, from_seq, through_seq, input_digest, ...times, verified };
    previous = digest;
    return { entry, listed };
  });
}

const expiredSeqs = ({ log }: Draft) => new Set(log.files.filter((file) => file.expired).map((file) => file.seq));

/** Enough of the document for its list row, without writing a file or copying a node. */
export function outline(draft: Draft) {
  const { options, log, streams, segments, facts } = draft;
  const expired = expiredSeqs(draft);
  const [talks, loose] = [draft.talks, draft.loose].map((nodes) => (expired.size ? onWire(nodes, expired) : nodes));
  const problems = log.files
    .filter((file) => file.expired)
    .map(({ round, seq }) => `round ${round}: landed file seq ${seq} is missing`);
  const summary = {
    title: options.title,
    state: problems.length > 0 ? 'incomplete' : 'verified',
    problems,
    talks: talks.length,
    steps: facts.steps,
    streams: streams.length,
    segments: segments.length,
    rounds: log.files.at(-1)?.round ?? 0,
    unresolved: draft.unresolved.filter(({ state }) => state === 'open').length,
    changes: draft.changes.length,
    provider_bodies: log.files.reduce(
      (sum, { kind, expired, rows }) => sum + (kind === 'provider_body' && !expired ? rows : 0),
      0,
    ),
    captured_prompts: draft.withheld.provider_bodies,
    from: log.files[0]?.fromMs ?? 0,
    to: log.files.reduce((latest, file) => Math.max(latest, file.throughMs), 0),
  };
  const head = { round: summary.rounds };
  return {
    conversation: options.id,
    head,
    summary,
    streams,
    talks,
    loose,
    workspace_changes: inTimeOrder(draft.changes),
  };
}

export function assemble(draft: Draft, dataFiles: ViewFile[]): ViewDocument {
  const { conversation, summary, streams, workspace_changes } = outline(draft);
  const expired = expiredSeqs(draft);
  const startOf = (talk: ViewNode) => talk.from ?? Number.MAX_SAFE_INTEGER;
  const talks = onWire(draft.talks, expired).sort((a, b) => startOf(a) - startOf(b));
  const loose = onWire(draft.loose, expired).sort((a, b) => a.ref!.seq - b.ref!.seq || a.ref!.row - b.ref!.row);
  const segments = new Map(draft.segments.map((segment) => [segment.id, segment]));
  for (const talk of draft.talks) {
    const segment = segments.get(talk.segment!)!;
    segment.to = Math.max(segment.to, talk.to!);
  }
  const relations = draft.relations.toSorted((a, b) => a.atMs - b.atMs).map(({ relation }) => relation);
  const kinds = ['session', ...streams.flatMap(() => ['stream', 'epoch']), ...draft.segments.map(() => 'segment')];
  walk([...talks, ...loose], ({ kind }) => kinds.push(...(kind === 'epoch.boundary' ? [kind, 'epoch'] : [kind])));
  const rounds = roundsOf(draft, dataFiles);
  return {
    format: 'asz.view',
    version: '1.0',
    conversation,
    sessions: [conversation],
    head: { round: summary.rounds, digest: rounds.at(-1)?.listed.digest ?? '' },
    parser: 'v1',
    policy: 'v1+idle=10m0s',
    summary: {
      ...summary,
      kinds: tally(kinds),
      relation_types: tally(relations.map(({ type }) => type)),
      quality: tally(relations.map(({ quality }) => quality)),
      withheld: draft.options.withholds ? draft.withheld : {},
    },
    rounds: rounds.map(({ listed }) => listed),
    files: [...dataFiles, ...rounds.map(({ entry }) => entry)],
    streams,
    segments: draft.segments,
    talks,
    loose,
    relations,
    unresolved: draft.unresolved.toSorted((a, b) => (a.id < b.id ? -1 : 1)),
    workspace_changes,
    tool_executions: inTimeOrder(draft.executions),
  };
}
