// What a host page would notice: errors, and timers or listeners that were left behind.
import { expect } from '@open-wc/testing';
import { frame } from '../../support/widgets.js';
import { clearPage } from './elements.js';

/** Replaces a method, and returns what puts it back. */
export function wrap(owner: any, name: string, wrapper: (original: any, args: any[]) => unknown): () => void {
  const original = owner[name];
  owner[name] = function (...args) {
    return wrapper(original.bind(this), args);
  };
  return () => (owner[name] = original);
}

/** Clears the page after each test, and fails the test if anything reached the host's error channels. */
export function guardHost(): string[] {
  const noticed: string[] = [];
  const note = (what: any) => noticed.push(String(what?.stack ?? what));
  addEventListener('error', ({ error, message }) => note(error ?? message));
  addEventListener('unhandledrejection', ({ reason }) => note(reason));
  wrap(console, 'error', (_, [what]) => note(what));
  afterEach(async function () {
    clearPage();
    await frame();
    // Thrown from a hook, it would also skip the remaining tests.
    if (noticed.length > 0)
      (this.test as any).error(new Error(`Reached the host: ${[...new Set(noticed.splice(0))].join('\n')}`));
  });
  return noticed;
}

/** Stops timers of over a second from running, so that a test can read their delays and ring them itself. */
export function holdLongTimers() {
  const held = new Map<number, { delayMs: number; run: () => void }>();
  let lastId = 0;
  const undo = [
    wrap(window, 'setTimeout', (original, [run, delayMs]) =>
      delayMs > 1000 ? (held.set(--lastId, { delayMs, run }), lastId) : original(run, delayMs),
    ),
    wrap(window, 'clearTimeout', (original, [id]) => held.delete(id) || original(id)),
  ];
  return {
    delaysMs: () => [...held.values()].map(({ delayMs }) => delayMs),
    ring(isDue = (delayMs: number) => delayMs > 0) {
      for (const [id, { delayMs, run }] of [...held]) if (isDue(delayMs) && held.delete(id)) run();
    },
    restore: () => undo.forEach((each) => each()),
  };
}

/** From now on, keeps the timers, animation frames and page-wide listeners that are still live. */
export function trackResources() {
  const live = new Map<unknown, string>();
  const undo = [];
  const origin = (what: string) => `${what} ${new Error().stack.split('\n').slice(4, 6).join('')}`;
  const track = (start: string, stop: string, repeats = false) => {
    const started = (original, [run, ...rest]: any[]) => {
      const id = original((...args) => (repeats || live.delete(stop + id), run(...args)), ...rest);
      live.set(stop + id, origin(start));
      return id;
    };
    undo.push(wrap(window, start, started));
    undo.push(wrap(window, stop, (original, [id]) => (live.delete(stop + id), original(id))));
  };
  track('setTimeout', 'clearTimeout');
  track('setInterval', 'clearInterval', true);
  track('requestAnimationFrame', 'cancelAnimationFrame');

  const listeners = new Map<unknown, Map<string, object>>();
  const keyOf = (target: string, [type, listener]: any[]) => {
    const keys = listeners.get(listener) ?? new Map();
    listeners.set(listener, keys);
    return keys.get(target + type) ?? keys.set(target + type, {}).get(target + type);
  };
  for (const [name, target] of Object.entries({ window, document, media: MediaQueryList.prototype })) {
    const added = (original, args: any[]) => {
      const [key, signal] = [keyOf(name, args), args[2]?.signal];
      if (!signal?.aborted) live.set(key, origin(`${name} ${args[0]}`));
      signal?.addEventListener('abort', () => live.delete(key));
      return original(...args);
    };
    undo.push(wrap(target, 'addEventListener', added));
    undo.push(
      wrap(target, 'removeEventListener', (original, args) => (live.delete(keyOf(name, args)), original(...args))),
    );
  }
  return { live: () => [...live.values()], restore: () => undo.forEach((each) => each()) };
}

/** Takes the files that widgets save, in place of the browser. */
export function catchDownloads() {
  const blobs = new Map<string, Blob>();
  const files: { name: string; blob: Blob }[] = [];
  wrap(URL, 'createObjectURL', (original, [blob]) => {
    const url = original(blob);
    blobs.set(url, blob);
    return url;
  });
  HTMLAnchorElement.prototype.click = function () {
    expect(this.isConnected, 'a download link in the page').to.equal(false);
    files.push({ name: this.download, blob: blobs.get(this.href) });
  };
  return files;
}
