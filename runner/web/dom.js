// Builds elements. Strings only ever become text nodes, so nothing from a plugin or record is HTML.

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 * @returns {void}
 */
export function fill(parent, ...children) {
  const contents = document.createDocumentFragment();
  for (const child of children) if (child) contents.append(child);
  parent.replaceChildren(contents);
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 * @returns {HTMLButtonElement}
 */
export function button(text, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, text);
}

/**
 * @param {[value: string, text: string][]} choices
 * @param {string} value
 * @param {Partial<HTMLSelectElement>} properties
 * @returns {HTMLSelectElement}
 */
export function select(choices, value, properties) {
  const options = choices.map(([key, text]) =>
    element("option", { value: key, selected: key === value }, text),
  );
  return element("select", properties, ...options);
}

/**
 * @param {string} text Paragraphs, with blank lines between them.
 * @returns {HTMLElement[]}
 */
export function paragraphs(text) {
  return text.split("\n\n").map((paragraph) => element("p", {}, paragraph));
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/**
 * Shows an error at the top of the page, or with none, clears it.
 * @param {unknown} [error]
 * @returns {void}
 */
export function report(error) {
  byId("alert").textContent = error ? sentence(error) : "";
}
