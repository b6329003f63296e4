// sharp draws and compresses on Node's thread pool, so other requests go on meanwhile.
import { LRUCache } from 'lru-cache';
import { createRequire } from 'node:module';
import { Queue, type Job } from '../store/queue.js';

/** The pool has four threads, which also inflate conversations and look up host names. */
const MAX_RUNNING = 2;
const MAX_WAITING = 256;
const KEPT_BYTES = 8 * 1024 * 1024;
const SVG_DOTS_PER_INCH = 72;
/** A quarter faster than the default, for files 7% larger. */
const COMPRESSION_LEVEL = 3;
const FONTS = ['400Regular/Arimo_400Regular.ttf', '700Bold/Arimo_700Bold.ttf'];

/** Loaded with the first picture, since most gateways never draw one. */
async function loadSharp() {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  // sharp keeps a font that it has once written text with. The machine's own fonts fill in what this one lacks.
  for (const font of FONTS) {
    const fontfile = createRequire(import.meta.url).resolve(`@expo-google-fonts/arimo/${font}`);
    await sharp({ text: { text: 'a', font: 'Arimo', fontfile } })
      .raw()
      .toBuffer();
  }
  return sharp;
}

let loading: ReturnType<typeof loadSharp> | undefined;
const queue = new Queue(MAX_RUNNING, MAX_WAITING);

/** A picture stays the same for up to a minute, so everyone who opens a page in that time shares one drawing. */
const drawings = new LRUCache<string, Buffer, { svg: string; density: number }>({
  maxSize: KEPT_BYTES,
  sizeCalculation: (png, key) => png.length + key.length,
  ignoreFetchAbort: true,
  async fetchMethod(_key, _stale, { context: { svg, density } }) {
    const sharp = await (loading ??= loadSharp());
    const job: Job = { priority: 'reader', signal: new AbortController().signal };
    await queue.enter(job);
    try {
      return await sharp(Buffer.from(svg), { density: SVG_DOTS_PER_INCH * density })
        .png({ compressionLevel: COMPRESSION_LEVEL })
        .toBuffer();
    } finally {
      queue.leave(job);
    }
  },
});

/** `density` is the number of pixels for each CSS pixel. */
export const toPng = (svg: string, density: number): Promise<Buffer> =>
  drawings.forceFetch(`${density}${svg}`, { context: { svg, density } });
