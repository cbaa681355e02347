// Makes the page match new markup, keeping elements so that focus and animations survive.
import { glide } from "./motion.js";

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/** @param {Element} old @param {Element} fresh */
function patchAttributes(old, fresh) {
  // What a person has typed stays, until the markup itself changes the value.
  const differs = (/** @type {string} */ name) => old.getAttribute(name) !== fresh.getAttribute(name);
  // A control that reports as it goes is ahead of the markup that answers it.
  const isInUse = old.matches(":is([type=range], [data-input]):is(:focus, :active)");
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    if (differs("value") && old.type !== "file" && !isInUse) old.value = fresh.value;
    if (differs("checked")) old.checked = fresh.hasAttribute("checked");
  } else if (old instanceof HTMLOptionElement && differs("selected")) {
    old.selected = fresh.hasAttribute("selected");
  } else if (old instanceof HTMLTextAreaElement && old.textContent !== fresh.textContent && !isInUse) {
    old.value = fresh.textContent ?? "";
  }
  const pose = old.getAttribute("data-pose");
  const moves = pose && (differs("data-pose") || (fresh.hasAttribute("data-via") && differs("data-via")));
  for (const name of old.getAttributeNames()) {
    const personOpenedIt = name === "open" && old instanceof HTMLDetailsElement;
    if (!fresh.hasAttribute(name) && !personOpenedIt) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (moves) glide(old, pose);
}

/** @param {Node} parent @param {Node} wanted */
export function patchChildren(parent, wanted) {
  const identity = (/** @type {Node} */ node) => `${node.nodeName} ${keyOf(node)}`;
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of parent.childNodes) {
    const alike = spare.get(identity(child));
    if (alike) alike.push(child);
    else spare.set(identity(child), [child]);
  }
  const children = [...wanted.childNodes].map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (!old) return fresh;
    if (old.isEqualNode(fresh)) return old;
    if (old instanceof Element && fresh instanceof Element) {
      patchAttributes(old, fresh);
      patchChildren(old, fresh);
    } else {
      old.nodeValue = fresh.nodeValue;
    }
    return old;
  });
  for (const unused of spare.values()) for (const child of unused) child.remove();
  let cursor = parent.firstChild;
  for (const child of children) {
    if (child === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(child, cursor);
  }
}
