// Makes the page match new markup, keeping elements so that focus and animations survive.
import { glide } from "./motion.js";

/** @typedef {(field: Element) => boolean} FieldTest */

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/**
 * What a person has entered stays, until markup that was drawn after it changes the value.
 * @param {Element} old @param {Element} fresh @param {FieldTest} isEditedSince
 */
function patchValue(old, fresh, isEditedSince) {
  const differs = (/** @type {string} */ name) => old.getAttribute(name) !== fresh.getAttribute(name);
  const isAhead = () => !differs("name") && isEditedSince(old.closest("select") ?? old);
  // A control that reports as it goes is ahead of the markup that answers it.
  const isBeingTyped = () => isAhead() || old.matches(":is([type=range], [data-input]):is(:focus, :active)");
  // `checked` and `selected` follow their attributes until they are set, so they are set even to stay.
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    if (differs("value") && old.type !== "file" && !isBeingTyped()) old.value = fresh.value;
    if (differs("checked")) old.checked = isAhead() ? old.checked : fresh.hasAttribute("checked");
  } else if (old instanceof HTMLOptionElement && differs("selected")) {
    old.selected = isAhead() ? old.selected : fresh.hasAttribute("selected");
  } else if (old instanceof HTMLTextAreaElement && old.textContent !== fresh.textContent && !isBeingTyped()) {
    old.value = fresh.textContent ?? "";
  }
}

/** @param {Element} old @param {Element} fresh */
function patchAttributes(old, fresh) {
  const differs = (/** @type {string} */ name) => old.getAttribute(name) !== fresh.getAttribute(name);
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

/**
 * @param {Node} parent @param {Node} wanted
 * @param {FieldTest} isEditedSince Says whether a field has been edited since the markup was asked for.
 */
export function patchChildren(parent, wanted, isEditedSince) {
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
      patchValue(old, fresh, isEditedSince);
      patchAttributes(old, fresh);
      patchChildren(old, fresh, isEditedSince);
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
