/** How long an editor waits before it sets the model to work. */

/** After a key, on top of the editor's own 50 ms, so that quick typing starts no generation. */
export const PAUSE_MS = 70;
/** After a move of the cursor. It is longer than the gaps of a held arrow key. */
export const SETTLE_MS = 350;
