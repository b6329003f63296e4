import type { Build } from './build.js';

/** Room beyond the cache for replies that are under way, so that late readers can join them however small it is. */
const WORKING_BYTES = 24_000_000;
/** About what a build weighs without its bytes, so that very many tiny replies are bounded too. */
const OVERHEAD_BYTES = 8000;

const weigh = (builds: Build[]) => builds.reduce((sum, { recording }) => sum + recording.bytes + OVERHEAD_BYTES, 0);

/** The builds that a new reader may join, by path, and the memory that all builds hold. */
export class Shelf {
  readonly #byPath = new Map<string, Build>();
  /** Those that are under way or being read. They hold memory whether or not they are on the shelf. */
  readonly #inUse = new Set<Build>();
  /** What those on the shelf weigh that are not in use. */
  #idleBytes = 0;

  constructor(readonly cacheBytes: number) {}

  get(path: string): Build | undefined {
    return this.#byPath.get(path);
  }

  put(build: Build): void {
    this.remove(this.get(build.target.path));
    this.#byPath.set(build.target.path, build);
    this.#inUse.add(build);
  }

  remove(build: Build | undefined): void {
    if (!build || !this.#has(build)) return;
    this.#byPath.delete(build.target.path);
    if (!this.#inUse.has(build)) this.#idleBytes -= weigh([build]);
  }

  removeAll(isUnwanted: (build: Build) => boolean): void {
    for (const build of this.#byPath.values()) if (isUnwanted(build)) this.remove(build);
  }

  use(build: Build): void {
    if (!this.#inUse.has(build)) this.#idleBytes -= weigh([build]);
    this.#inUse.add(build);
  }

  /** Call it when a build has ended, and when a reader has left. */
  settle(build: Build): void {
    const isKept = build.state === 'whole' && weigh([build]) <= this.cacheBytes;
    if (!build.isUnderWay && !isKept) this.remove(build);
    if (build.recording.readers > 0) return;
    if (build.isUnderWay) {
      this.remove(build);
      return build.abort();
    }
    if (this.#inUse.delete(build) && this.#has(build)) this.#idleBytes += weigh([build]);
    this.#evictDownTo(this.cacheBytes);
  }

  /** Makes room for a build to grow. If there is none, the build is only passed through from now on. */
  grow(build: Build): void {
    if (build.recording.isPassingThrough) return;
    const roomBytes = this.cacheBytes + WORKING_BYTES - weigh([...this.#inUse]);
    // Nothing more is evicted for a reply that is already too large to keep.
    if (build.recording.bytes <= this.cacheBytes) this.#evictDownTo(roomBytes);
    if (this.#idleBytes <= roomBytes) return;
    this.remove(build);
    build.recording.isPassingThrough = true;
  }

  #has(build: Build): boolean {
    return this.get(build.target.path) === build;
  }

  #evictDownTo(idleBytes: number): void {
    if (this.#idleBytes <= idleBytes) return;
    const idle = [...this.#byPath.values()].filter((build) => !this.#inUse.has(build));
    for (const build of idle.sort((a, b) => a.usedMs - b.usedMs)) if (this.#idleBytes > idleBytes) this.remove(build);
  }
}
