// Flies a piece from its old data-pose ("x y degrees") to its new one, by way of data-via.

/** @param {Element} piece @param {string} from */
export function glide(piece, from) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const via = piece.getAttribute("data-via")?.split(";") ?? [];
  let angle = Number(from.split(" ")[2]);
  const keyframes = [from, ...via, piece.getAttribute("data-pose") ?? from].map((pose) => {
    const [x, y, heading] = pose.split(" ").map(Number);
    angle += ((((heading - angle) % 360) + 540) % 360) - 180;
    return { transform: `translate(${x}px, ${y}px) rotate(${angle}deg)` };
  });
  const root = piece.closest(".dogfight");
  const pace = root instanceof HTMLElement ? root.style.getPropertyValue("--df-pace") : "";
  const duration = Math.min(850, 300 + 90 * via.length) * Number(pace || 1);
  piece.animate(keyframes, { duration, easing: "ease-in-out" });
}
