// Fits a view into whatever page holds it: JupyterLab, marimo, VS Code, Colab or one of our own.

const DARK_BODY = '[data-jp-theme-light="false"], .dark, .dark-mode, .vscode-dark, [theme="dark"] > body';

/** Gives `root` the class `df-dark` while the page is dark. Returns how to stop. @param {HTMLElement} root */
export function followTheme(root) {
  const update = () => root.classList.toggle("df-dark", document.body.matches(DARK_BODY));
  const observer = new MutationObserver(update);
  for (const element of [document.body, document.documentElement]) observer.observe(element, { attributeFilter: ["class", "theme", "data-jp-theme-light"] });
  update();
  return () => observer.disconnect();
}

/** The document that holds an element, or in marimo its shadow root. @param {Element} element */
export function scopeOf(element) {
  const top = element.getRootNode();
  return top instanceof ShadowRoot ? top : document;
}

/** Adds style sheets, once each, where they will reach `root`. @param {Element} root @param {Record<string, string>} styles */
export function addStyles(root, styles) {
  const scope = scopeOf(root);
  const parent = scope instanceof ShadowRoot ? scope : document.head;
  for (const [name, textContent] of Object.entries(styles)) {
    const id = `df-style-${name}`; // The name ends in a checksum of the text.
    if (!scope.getElementById(id)) parent.append(Object.assign(document.createElement("style"), { id, textContent }));
  }
}

/** Hides the picture that a notebook keeps beside a widget. Returns how to show it again. @param {Element} view */
export function hideStandIn(view) {
  /** @type {Element | null} */
  let outputs = null;
  // JupyterLab puts a view in the page some time after drawing it, and it has no size until then.
  const observer = new ResizeObserver(() => {
    outputs ??= view.closest(".jp-OutputArea");
    outputs?.classList.add("df-has-widget");
  });
  observer.observe(view);
  return () => {
    observer.disconnect();
    if (![...(outputs?.querySelectorAll(".df-output") ?? [])].some((other) => other !== view)) outputs?.classList.remove("df-has-widget");
  };
}
