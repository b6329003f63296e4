import type { Status } from './events.js';
import type { Loader } from './status-controller.js';

/**
 * Work that adds to a result that is already on screen. Among an element's loaders, it keeps the status at `streaming`
 * while it is busy. It is never the element's error, since the rest still holds, and it follows the result's reloads.
 */
export abstract class FollowUp implements Loader {
  readonly error = null;
  readonly failure = undefined;
  readonly loadedMs = undefined;
  readonly nextLoadMs = undefined;
  readonly isCurrent = true;

  abstract readonly isBusy: boolean;

  get status(): Status {
    return this.isBusy ? 'streaming' : 'idle';
  }

  reload(): void {}
  refreshNow(): void {}
  crash(): void {}
  whenDrawn(): undefined {}
}
