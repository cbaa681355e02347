// Shows frames one after another, each for as long as Python asked.

/** @typedef {{number: number, html?: string, hold?: number, turn?: number, depth?: number, work?: string[], reopen?: string, say?: string, tick?: boolean, behind?: boolean, fault?: string, isEditedSince?: import("./patch.js").FieldTest}} Frame */

const LONGEST_QUEUE_MS = 45_000; // A longer story is sped up to fit.

/** @param {(frame: Frame) => void} show @param {() => void} tick Asks Python for the next slice of its work. */
export function paceFrames(show, tick) {
  /** @type {Frame[]} */
  const queue = [];
  let timer = 0; // Not zero while a frame is being held.

  function advance() {
    timer = 0;
    // A frame with no hold is overtaken by any that follows it.
    while (queue.length > 1 && !queue[0].hold) queue.shift();
    const frame = queue.shift();
    if (!frame) return;
    show(frame);
    const backlog = queue.reduce((sum, waiting) => sum + (waiting.hold ?? 0), 0);
    if (frame.hold) timer = window.setTimeout(advance, frame.hold * Math.min(1, LONGEST_QUEUE_MS / (backlog + 1)));
    else if (frame.tick) tick();
  }

  return {
    /** @param {Frame} frame */
    add(frame) {
      queue.push(frame);
      if (!timer) advance();
    },
    /** Jumps to the last frame. */
    skip() {
      if (!timer) return;
      clearTimeout(timer);
      queue.splice(0, queue.length - 1);
      advance();
    },
    cancelTicks() {
      for (const frame of queue) frame.tick = false;
    },
    clear: () => (queue.length = 0),
    close: () => clearTimeout(timer),
  };
}
