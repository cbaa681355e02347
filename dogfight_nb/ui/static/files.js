// Forms, downloads and printing.

/** The values in the form round a control. @param {Element} control */
export function fieldsOf(control) {
  /** @type {Record<string, string>} */
  const fields = {};
  for (const each of control.closest("[data-form]")?.querySelectorAll("[name]") ?? []) {
    const input = /** @type {HTMLInputElement} */ (each);
    if (input.type === "checkbox") fields[input.name] = input.checked ? "True" : "False";
    else if (input.type !== "radio" || input.checked) fields[input.name] = input.value;
  }
  return fields;
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} page */
export function printPage(page) {
  document.querySelector("iframe.df-print")?.remove();
  const frame = document.createElement("iframe");
  frame.className = "df-print";
  frame.title = "Page to print";
  frame.setAttribute("sandbox", "allow-same-origin allow-modals");
  frame.srcdoc = page;
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}
