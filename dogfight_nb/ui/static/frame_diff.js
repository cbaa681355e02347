// Puts a page together from the one before it. ui/frame_diff.py takes it apart.

/** @param {string} before @param {(string | number[])[]} edits */
export function edited(before, edits) {
  const old = before.split("<");
  return edits.flatMap((part) => (typeof part === "string" ? part : old.slice(part[0], part[1]))).join("<");
}
