// Puts a page together from the one before it. ui/frame_diff.py takes it apart.

/** @param {string} before @param {(string | number[])[]} splices */
export function spliced(before, splices) {
  const old = before.split("<");
  return splices.flatMap((part) => (typeof part === "string" ? part : old.slice(part[0], part[1]))).join("<");
}
