import { HOUR_MS, MINUTE_MS } from '../../server-zone.js';
import type { ScriptOptions } from '../builder/draft.js';
import { Script } from '../builder/script.js';
import type { Stream } from '../builder/stream.js';
import { ASKS } from '../phrases/filler.js';
import { Filler } from './filler.js';

const RESET_TOKENS = 400_000;

/** `burst` is the chance that a subagent starts together with the one before it. */
export const PRESETS = {
  small: { talks: 12, children: 4, mainCalls: 110, childCalls: 60, idleHours: 5, burst: 0.65 },
  /** About 20 MB, 16,000 steps and five days, like a real conversation measured by SkyWalking. */
  large: { talks: 226, children: 130, mainCalls: 2280, childCalls: 2700, idleHours: 106, burst: 0.65 },
  /** About 70 MB. */
  huge: { talks: 790, children: 455, mainCalls: 7980, childCalls: 9450, idleHours: 360, burst: 0.65 },
  /** About 200 MB. */
  tenfold: { talks: 2260, children: 1300, mainCalls: 22_800, childCalls: 27_000, idleHours: 1020, burst: 0.65 },
  /** As large as `large`, in a single talk. */
  'one-talk': { talks: 1, children: 0, mainCalls: 5200, childCalls: 0, idleHours: 0, burst: 0 },
  /** 500 subagents that all run at once. */
  swarm: { talks: 3, children: 500, mainCalls: 30, childCalls: 3000, idleHours: 0, burst: 1 },
};

export type Preset = keyof typeof PRESETS;

/** Scripts a long migration of the given size. Unless `files` is set, it has no stored files. */
export function largeScript(preset: Preset, options: ScriptOptions = {}): Script {
  if (!Object.hasOwn(PRESETS, preset)) {
    throw new Error(`There is no preset "${preset}". Use one of ${Object.keys(PRESETS).join(', ')}.`);
  }
  const size = PRESETS[preset];
  const script = new Script({ title: `Generated conversation, ${preset} (sample)`, files: false, ...options });
  const { main, random } = script;
  const filler = new Filler(random);

  function work(stream: Stream, calls: number): Stream {
    for (let done = 1; done < calls; done++) {
      if (stream.context.tokens > RESET_TOKENS) stream.reset(filler.report());
      filler.work(stream, 1, { edits: true });
    }
    return stream;
  }

  function delegate(callsByChild: number[]): void {
    const task = () => ({ label: filler.fill('Migrate $verb$Noun'), prompt: filler.phrase(ASKS) });
    const children = main.delegate(callsByChild.map(task));
    children.forEach((child, index) => {
      // No child starts work until the last is launched, so that all of them overlap.
      child.wait(Math.max(0, main.track.nowMs - child.track.nowMs));
      work(child, callsByChild[index]).reply(filler.report());
    });
    main.hear(...children);
  }

  const delegated = Array.from({ length: size.talks }, (): number[] => []);
  let host = 0;
  for (const calls of random.shares(size.childCalls, size.children)) {
    if (!random.chance(size.burst)) host = random.between(0, size.talks - 1);
    delegated[host].push(calls);
  }
  const breaksMs = random.shares(size.idleHours * HOUR_MS, Math.floor(size.talks / 5));

  random.shares(size.mainCalls, size.talks).forEach((calls, index) => {
    if (index > 0) main.wait(index % 5 === 4 ? breaksMs.pop()! : random.between(5000, 4 * MINUTE_MS));
    work(main.talk(filler.phrase(ASKS)), calls);
    if (delegated[index].length > 0) delegate(delegated[index]);
    main.reply(filler.report());
  });
  return script;
}
