/** How long an editor waits before it sets the model to work. */

/** After a key of a burst, on top of the editor's own 50 ms. Its answer would not be ready before the next key. */
export const PAUSE_MS = 70;
/** Keys that come closer together than this are a burst. */
export const BURST_MS = 90;
/** After a move of the cursor. It is longer than the gaps of a held arrow key. */
export const SETTLE_MS = 350;
/** After a file of the workspace has changed, before it is indexed. */
export const INDEXING_MS = 1000;
/** For the language's own server to list the members after a dot. */
export const MEMBERS_MS = 40;

/** Tells how long to wait before the model is asked. */
export class Pacing {
  private lastKey = -Infinity;

  pauseMs(now = performance.now()): number {
    const gap = now - this.lastKey;
    this.lastKey = now;
    return gap < BURST_MS ? PAUSE_MS : 0;
  }
}
