// A second reading of the protocol, which shares no code with the builder or the widgets.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';

export const sha = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const documentOf = (stored) => JSON.parse(Buffer.from(stored.view()).toString());
const flatten = (nodes = []) => nodes.flatMap((node) => [node, ...flatten(node.children)]);
export const nodesOf = (view) => flatten([...view.talks, ...view.loose]);
const isStep = ({ kind }) => kind !== 'talk' && kind !== 'run';
export const stepsOf = (view) => nodesOf(view).filter(isStep);
const count = (list, test) => list.filter(test).length;
const sum = (list, of) => list.reduce((total, item) => total + (of(item) ?? 0), 0);

const TOP_KEYS = `format version conversation sessions head parser policy summary rounds files streams segments talks
  loose relations unresolved workspace_changes tool_executions`.split(/\s+/);
const SUMMARY_KEYS = `title state problems talks steps streams segments rounds unresolved changes provider_bodies
  captured_prompts from to kinds relation_types quality withheld`.split(/\s+/);
const NODE_KEYS = `id kind parent stream at ref refs attrs text state bytes usage flags dropped label reply runs steps
  tools from to child segment name failed result result_state result_bytes request_to_result_ms request_to_result_join
  duration_ms duration_measured_by changes executions provider_bodies children edges`.split(/\s+/);

function checkNode(node) {
  const keys = Object.keys(node);
  assert.equal(keys.join(), NODE_KEYS.filter((key) => key in node).join());
  for (const key of keys.filter((key) => key !== 'at')) {
    assert.ok(node[key] !== 0 && node[key] !== null && node[key].length !== 0, `${node.id} has an empty ${key}`);
  }
  for (const key of ['text', 'result', 'label', 'reply']) assert.ok(Buffer.byteLength(node[key] ?? '') <= 2000);
  node.children?.forEach((child, index) => {
    assert.equal(child.parent, node.id);
    const [a, b] = [node.children[index - 1]?.ref ?? child.ref, child.ref];
    assert.ok((a.seq - b.seq || a.row - b.row) <= 0, `${child.id} is out of order`);
  });
}

export function checkStructure(view) {
  const { summary, streams, segments, talks, relations } = view;
  const [nodes, steps] = [nodesOf(view), stepsOf(view)];
  const byId = new Map<string, any>(nodes.map((node) => [node.id, node]));
  assert.deepEqual(Object.keys(view), TOP_KEYS);
  assert.deepEqual(Object.keys(summary), SUMMARY_KEYS);
  assert.equal(byId.size, nodes.length);
  nodes.forEach(checkNode);

  assert.equal(summary.steps, steps.length);
  for (const list of ['talks', 'streams', 'segments', 'rounds']) assert.equal(summary[list], view[list].length);
  assert.equal(summary.changes, view.workspace_changes.length);
  assert.equal(
    summary.unresolved,
    count(view.unresolved, ({ state }) => state === 'open'),
  );
  assert.equal(
    summary.captured_prompts,
    count(steps, (step) => step.provider_bodies),
  );
  for (const kind of new Set<string>(nodes.map((node) => node.kind))) {
    assert.equal(
      summary.kinds[kind],
      count(nodes, (node) => node.kind === kind),
    );
  }
  assert.ok(steps.every(({ at }) => at === 0 || (at >= summary.from && at <= summary.to)));
  view.rounds.forEach((round, index) => assert.equal(round.previous, view.rounds[index - 1]?.digest ?? null));

  for (const talk of talks) {
    const own = flatten(talk.children).filter(isStep);
    assert.equal(talk.steps, own.length);
    assert.equal(talk.runs, talk.children.length);
    assert.equal(
      talk.tools ?? 0,
      count(own, ({ kind }) => kind === 'tool' || kind === 'agent.call'),
    );
    assert.equal(talk.to ?? 0, Math.max(...own.map(({ at }) => at)));
    assert.equal(talk.reply, own.findLast(({ kind }) => kind === 'message.assistant')?.text);
  }
  const starts = talks.map((talk) => talk.from ?? Number.MAX_VALUE);
  assert.deepEqual(
    starts,
    starts.toSorted((a, b) => a - b),
  );
  for (const { id, talks: total } of segments)
    assert.equal(
      total,
      count(talks, (talk) => talk.segment === id),
    );
  for (const stream of streams) {
    assert.equal(
      stream.steps,
      sum(talks, (talk) => (talk.stream === stream.name ? talk.steps : 0)),
    );
    assert.deepEqual(
      stream.opened_by.map(({ step }) => step),
      relations.filter(({ type, to }) => type === 'starts' && to === stream.id).map(({ from }) => from),
    );
  }

  const others = new Set([...streams, ...segments].map(({ id }) => id));
  let edges = 0;
  for (const { type, from, to } of relations.filter(({ type }) => type !== 'follows')) {
    for (const [end, other, dir] of [
      [from, to, 'out'],
      [to, from, 'in'],
    ]) {
      if (others.has(end)) continue;
      edges++;
      assert.ok(byId.get(end).edges.some((edge) => edge.type === type && edge.other === other && edge.dir === dir));
    }
  }
  assert.equal(
    edges,
    sum(nodes, (node) => node.edges?.length),
  );
  for (const { step, id } of view.workspace_changes) assert.ok(byId.get(step).changes.includes(id));
  for (const { step, id } of view.tool_executions) assert.ok(byId.get(step).executions.includes(id));
}

/** What `Facts` should be, read from the document. */
export function factsOf(view) {
  const steps = stepsOf(view);
  const calls = steps.filter(({ kind }) => kind === 'llm.call');
  const [input, out, cache_read, cache_write] = ['in', 'out', 'cache_read', 'cache_write'].map((type) =>
    sum(calls, ({ usage }) => usage?.[type]),
  );
  const cached = view.conversation.startsWith('ls-') ? cache_read + cache_write : 0;
  return {
    talks: view.talks.length,
    streams: view.streams.length,
    steps: steps.length,
    llmCalls: calls.length,
    callsWithoutUsage: count(calls, ({ usage }) => !usage),
    coldCalls: count(calls, ({ usage }) => usage && !usage.cache_read),
    tools: count(steps, ({ kind }) => kind === 'tool' || kind === 'agent.call'),
    failedTools: count(steps, ({ failed }) => failed),
    usage: { in: input - cached, out, cache_read, cache_write },
  };
}

/** Checks every data file's digests and counts, and returns their lines by `seq`: the header, then the records. */
export function readFiles(stored, view) {
  const files = new Map<number, any[]>();
  for (const entry of view.files.filter(({ format }) => format === 'sd')) {
    const served = stored.file(view.sessions[0], entry.seq);
    const { naming } = served;
    const bytes = Buffer.from(served.bytes);
    const lines = bytes
      .toString()
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    assert.deepEqual([naming.file, naming.digest, naming.lines], [entry.file, entry.digest, entry.lines]);
    assert.deepEqual([naming.lines, naming.bytes], [lines.length, bytes.length]);
    assert.equal(sha(bytes), naming.served_digest ?? entry.digest);
    if (!naming.withheld) assert.equal(entry.bytes, bytes.length);
    const digest = sha(bytes.subarray(0, bytes.lastIndexOf(10, -2) + 1));
    assert.deepEqual(lines.pop(), { t: 'end', records: lines.length - 1, digest });
    assert.deepEqual([lines[0].schema, lines[0].seq, lines[0].kind], ['sd/1', entry.seq, entry.kind]);
    files.set(entry.seq, lines);
  }
  return files;
}

function checkPreview(preview = '', size = 0, part) {
  const whole = part.text ?? (part.data === undefined ? '' : JSON.stringify(part.data));
  assert.equal(size, part.bytes);
  if (part.state !== 'omitted') assert.equal(size, Buffer.byteLength(whole));
  assert.ok(preview === whole || (whole.startsWith(preview) && Buffer.byteLength(preview) >= 1997));
}

export function checkPositions(view, files) {
  const recordAt = ({ seq, row }) => files.get(seq)[row];
  const partAt = (ref) => recordAt(ref).parts[ref.block ?? 0];
  for (const step of stepsOf(view)) {
    assert.equal(step.at === 0, !files.has(step.ref.seq), `${step.id} is bare exactly when its file is gone`);
    if (step.at === 0) continue;
    assert.equal(Date.parse(recordAt(step.ref).time), step.at);
    if (step.state) checkPreview(step.text, step.bytes, partAt(step.ref));
    if (step.usage) assert.deepEqual(recordAt(step.attrs.usage_at).usage, step.usage);
    if (!step.result_state) continue;
    checkPreview(step.result, step.result_bytes, partAt(step.refs[1]));
    assert.equal(partAt(step.refs[1]).of, partAt(step.ref).id);
    assert.equal(Date.parse(recordAt(step.refs[1]).time) - step.at, step.request_to_result_ms ?? 0);
  }
  for (const { step, ref, ...record } of [...view.workspace_changes, ...view.tool_executions]) {
    assert.deepEqual(partAt(ref).data, record, step);
  }
}

/** Every stored body by `seq/row`, checked against its digest. One that needs an expired file is left out. */
export function rebuildBodies(files) {
  const [pieces, byId, bodies] = [new Map(), new Map(), new Map()];
  for (const [seq, [header, ...records]] of files) {
    if (header.kind !== 'provider_body') continue;
    records.forEach(({ id, parts }, index) => {
      const manifest = parts.at(-1).data;
      // The builder writes plain JSON.stringify, so here that gives a part's raw text back.
      const raw = parts.slice(0, -1).map(({ data }) => Buffer.from(JSON.stringify(data)));
      const chunks = manifest.segments.map(({ lit, part, piece, copy }) => {
        if (!copy) return lit !== undefined ? Buffer.from(lit) : (raw[part] ?? pieces.get(piece));
        const base = byId.get(copy.from);
        if (base) assert.deepEqual([base.manifest.sha256, base.manifest.depth + 1], [copy.sha256, manifest.depth]);
        return base?.bytes.subarray(0, copy.len);
      });
      for (const bytes of raw) pieces.set(sha(bytes), bytes);
      if (chunks.includes(undefined)) return;
      const bytes = Buffer.concat(chunks);
      assert.deepEqual([sha(bytes), bytes.length], [manifest.sha256, manifest.bytes]);
      assert.ok(manifest.depth <= 32);
      byId.set(id, { manifest, bytes, json: JSON.parse(bytes.toString()) });
      bodies.set(`${seq}/${index + 1}`, byId.get(id));
    });
  }
  return bodies;
}

/** Runs every check on a scripted conversation, and returns what was read. */
export function open(stored) {
  const view = documentOf(stored);
  checkStructure(view);
  assert.deepEqual(stored.facts, factsOf(view));
  const files = readFiles(stored, view);
  checkPositions(view, files);
  const bodies = rebuildBodies(files);
  const steps = stepsOf(view);
  const bodyAt = ({ ref }) => bodies.get(`${ref.seq}/${ref.row}`);
  if (view.summary.state === 'verified') {
    assert.equal(bodies.size, view.summary.provider_bodies);
    for (const body of steps.flatMap((step) => step.provider_bodies ?? [])) {
      assert.equal(bodyAt(body).manifest.role, body.role);
    }
  }
  const step = (id) => steps.find((one) => one.id === id);
  return { view, steps, step, files, bodies, bodiesOf: (call) => call.provider_bodies.map((one) => bodyAt(one)?.json) };
}
