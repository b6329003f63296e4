import { SUBAGENT_PROMPT, SYSTEM_PROMPT } from '../phrases/prompts.js';
import type { ViewNode } from '../wire.js';
import { Context } from './context.js';
import type { Draft } from './draft.js';
import { dataPart, textPart } from './file-log.js';
import { type Caller, type ModelCall, modelCall, NO_USAGE } from './model-call.js';
import { toolIdOf } from './tool-steps.js';
import type { ToolUse } from './tools.js';
import { contentOf, Track } from './track.js';

/** The size of the system prompt and tool definitions, by role. */
const BASE_TOKENS = { main: 14_200, child: 8_600, auxiliary: 1_100 };
export type Role = keyof typeof BASE_TOKENS;
/** From a talk's last words to the record of its duration. */
export const TURN_END_MS = 30;

export interface Task {
  label: string;
  prompt: string;
  /** The stream's name, where something links to it. */
  name?: string;
}

/** The `Agent` tool use that starts a subagent in the background. */
export const agentCall = ({ label, prompt }: Task): ToolUse => ({
  name: 'Agent',
  input: { description: label, prompt, subagent_type: 'general-purpose', run_in_background: true },
  result: 'Agent launched. You will be notified when it finishes.',
  tookMs: 80,
});

/** One agent's line of work. Each method appends to it and moves its clock on. */
export class Stream implements Caller {
  readonly track: Track;
  context: Context;
  model: string;
  system: string;
  /** While set, the request and response of every model call are stored. */
  captures = false;
  /** The steps of the latest model call, tools last. */
  lastSteps: ViewNode[] = [];

  constructor(
    private readonly draft: Draft,
    private readonly role: Role,
    startMs: number,
    name = 'main',
    label = '',
  ) {
    this.track = new Track(draft, name, role, label, startMs);
    this.context = new Context(BASE_TOKENS[role]);
    this.model = role === 'auxiliary' ? 'claude-haiku-4-5' : draft.options.model;
    this.system = role === 'main' ? SYSTEM_PROMPT : SUBAGENT_PROMPT;
  }

  wait(ms: number): this {
    this.track.nowMs += ms;
    return this;
  }

  /** Starts a talk with what the user typed. */
  talk(text: string): this {
    if (this.draft.isAfterIdle(this.track.nowMs)) this.draft.log.endRound();
    const flags = ['external_input'];
    const ref = this.track.record({ from: 'external', trigger: 'external', flags, parts: [textPart(text)] });
    this.track.startTalk(ref, text);
    this.track.step('message.external', 'input/', ref, { ...contentOf(text), flags });
    return this.#tell(text);
  }

  /** Input typed while the agent works. */
  type(text: string): this {
    this.wait(2500).track.textStep('message.external', 'input/', 'external', text, ['external_input']);
    return this.#tell(text);
  }

  /** Context that the runtime adds. The flags `system_prompt` and `tool_schemas` make it withholdable. */
  inject(text: string, ...flags: string[]): this {
    this.wait(20).track.textStep('context.injection', 'inject/', 'runtime', text, ['injected', ...flags]);
    return flags.length > 0 ? this : this.#tell(text);
  }

  call(spec: ModelCall): this {
    this.lastSteps = modelCall(this, spec);
    return this;
  }

  /** A model call that only uses tools. */
  use(...tools: ToolUse[]): this {
    return this.call({ tools });
  }

  /** A model call that says something, and perhaps uses tools. */
  say(text: string, ...tools: ToolUse[]): this {
    return this.call({ say: text, tools });
  }

  /** The last words of a talk: the turn's duration follows them, or in any other stream its output. */
  reply(text: string, spec?: ModelCall): this {
    const { track, draft } = this.call({ ...spec, say: text });
    if (this.role === 'child') {
      const { ref, flags } = this.lastSteps[0];
      const whole = { seq: ref!.seq, row: ref!.row };
      const fields = { refs: [whole], attrs: { returned_value: 'unavailable' }, ...contentOf(text), flags };
      const output = track.step('agent.output', `output/${track.info.name}`, whole, fields);
      draft.relate('ends_with', track.info.id, output, 'the last response in the child stream');
    } else if (this.role === 'main' && draft.options.dialect === 'claude-code') {
      const duration_ms = track.nowMs - track.talk.at;
      const flags = ['turn_duration'];
      const ref = this.wait(TURN_END_MS).track.record({
        from: 'runtime',
        flags,
        parts: [dataPart({ durationMs: duration_ms })],
      });
      track.step('turn.duration', 'duration/', ref, { flags, duration_ms, duration_measured_by: 'runtime' });
    }
    return this;
  }

  /** Starts subagents at once, in the background. Script each, then `hear` from them. */
  delegate(tasks: Task[], say?: string): Stream[] {
    const openers = this.call({ say, tools: tasks.map(agentCall) }).lastSteps.slice(-tasks.length);
    return openers.map((opener, index) => {
      const { seq, row } = opener.refs![1];
      const fields = { at: opener.at + opener.request_to_result_ms!, ...contentOf(opener.result!) };
      this.track.step('agent.launch_ack', 'ack/', { seq, row }, fields);
      return this.open(tasks[index], [opener]);
    });
  }

  /** Opens a stream from steps of the current talk. Several openers compete, and with none it is an orphan. */
  open({ label, prompt, name }: Task, openers: ViewNode[], role: Role = 'child'): Stream {
    const { draft, track } = this;
    const startMs = (openers.at(-1)?.at ?? track.nowMs) + 150;
    const child = new Stream(draft, role, startMs, name ?? `a${draft.random.hex(16)}`, label);
    const { info } = child.track;
    child.track.startTalk(child.track.textRecord('external', prompt));
    const quality = openers.length > 1 ? 'exact_ambiguous' : 'exact_unique';
    for (const opener of openers) {
      info.parent = track.info.name;
      info.opened_by.push({ step: opener.id, stream: track.info.name, talk: track.talk.id, quality });
      draft.relate('starts', opener, info.id, openers.length > 1 ? 'the same prompt' : 'parent tool result', quality);
    }
    if (openers.length === 0) draft.addUnresolved('spawn_of_child', info.name, 'no call names this stream');
    if (role === 'child') {
      const meta = dataPart({ description: label, toolUseId: openers.length === 1 ? toolIdOf(openers[0]) : undefined });
      draft.log.add('agent_meta', info.name, startMs, { child: info.name, label, from: 'runtime', parts: [meta] });
      info.records++;
    }
    return child.#tell(prompt);
  }

  /** A model call that the latest tool made by itself, whose answer became that tool's result. */
  auxiliary(prompt: string): this {
    const tool = this.lastSteps.at(-1)!;
    const helper = this.open({ label: '', prompt }, [tool], 'auxiliary').reply(tool.result!);
    this.draft.relate('result_of', helper.lastSteps[0], tool, 'the call waited for this stream');
    return this;
  }

  /** Waits for subagents. Each one's notification opens a new run. */
  hear(...children: Stream[]): this {
    const { track } = this;
    for (const child of children.map((one) => one.track).sort((a, b) => a.nowMs - b.nowMs)) {
      track.nowMs = Math.max(track.nowMs, child.nowMs) + 400;
      const fields = `<task-id>${child.info.name}</task-id>\n<status>completed</status>\n<result>${child.talk.reply ?? ''}</result>`;
      const text = `<task-notification>\n${fields}\n</task-notification>`;
      const ref = track.record({ from: 'runtime', trigger: 'notification', parts: [textPart(text)] });
      track.startRun(ref);
      const note = track.step('runtime.notification', 'notify/', ref, contentOf(text));
      this.draft.relate('reports', note, child.info.id, 'task id on the notification');
      this.#tell(text);
    }
    return this;
  }

  /** A call that the provider refused: the client writes a reply of its own, and there is no usage. */
  apiError(text: string): this {
    const { track, draft } = this.wait(9000);
    const call = `msg_${draft.random.hex(24)}`;
    const flags = ['synthetic', 'error'];
    const ref = track.record({ call, from: 'agent', flags, model: '<synthetic>', parts: [textPart(text)] });
    const node = track.step('llm.call', `call/${call}`, ref, { refs: [ref], attrs: NO_USAGE });
    track.step('message.synthetic', 'msg/', { ...ref, block: 0 }, { ...contentOf(text), flags }, node);
    track.step('error.api', 'error/', ref, { attrs: { retry_state: 'unavailable' }, ...contentOf(text), flags });
    draft.facts.llmCalls++;
    draft.facts.callsWithoutUsage++;
    return this;
  }

  /** A command that ran locally, or a remark about the session. */
  control(kind: 'command' | 'notice', text: string): this {
    this.wait(300).track.textStep(`control.${kind}`, `${kind}/`, kind === 'command' ? 'external' : 'runtime', text, [
      kind,
    ]);
    return this;
  }

  /** Blanks the oldest tool results. With prompts captured, the next call follows a `history.change`. */
  clearResults(count: number): this {
    this.context.clearResults(count);
    return this;
  }

  /** Compacts the context into a summary. Both steps are loose, and the summary is stamped before its reset. */
  reset(summary: string): this {
    const { track, draft } = this.wait(38_000);
    const earlier = track.epoch;
    track.epoch = `epoch/${track.info.name}/${draft.random.uuid()}`;
    const data = { compactMetadata: { preTokens: this.context.tokens, trigger: 'auto' }, subtype: 'compact_boundary' };
    let flags = ['context_reset'];
    let ref = track.record({ from: 'runtime', flags, parts: [dataPart(data)] });
    const boundary = track.looseStep('epoch.boundary', 'boundary/', ref, { ...contentOf(JSON.stringify(data)), flags });
    flags = ['reset_summary'];
    ref = this.wait(-400).track.textRecord('runtime', summary, flags);
    const carried = track.looseStep('epoch.summary', 'summary/', ref, { ...contentOf(summary), flags });
    draft.relate('follows', track.epoch, earlier, 'explicit context reset', 'exact_unique', boundary);
    draft.relate('summarizes', carried, boundary, 'containment parent');
    this.context = new Context(BASE_TOKENS[this.role]);
    return this.wait(500).#tell(summary);
  }

  #tell(text: string): this {
    this.context.add('user', { type: 'text', text }, text.length);
    return this;
  }
}
