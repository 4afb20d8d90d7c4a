// Small helpers that make and update elements.

export type Attributes = Record<string, string | number | boolean | undefined>;

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/**
 * Sets attributes. False or undefined removes one. An attribute that already has its value is left alone, because
 * setting it would make the browser work out the styles again.
 */
export function assign(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? '' : String(value);
    if (value === undefined || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** Makes an element. Strings among the children stay text. */
export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  assign(element, attributes);
  element.append(...children);
  return element;
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[K] {
  const element = document.createElementNS(SVG_NAMESPACE, tag);
  assign(element, attributes);
  element.append(...children);
  return element;
}

export function button(attributes: Attributes, action: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const element = html('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', action);
  return element;
}

/** Makes a button that shows only an icon. The path is SVG path data on a 16 × 16 grid. */
export function iconButton(label: string, path: string, action: () => void): HTMLButtonElement {
  const icon = svg('svg', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: path }));
  return button({ class: 'icon', 'aria-label': label, title: label }, action, icon);
}

/** Changes the label and the icon of a button that iconButton made. */
export function setIcon(element: HTMLElement, label: string, path: string): void {
  if (element.title === label) return;
  assign(element, { 'aria-label': label, title: label });
  element.querySelector('path')?.setAttribute('d', path);
}

export function byId<T extends Element = HTMLElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** Sets an element's text only if it differs, so that the page is not laid out again or read aloud again. */
export function setText(element: Element, text: string): void {
  if (element.textContent === text) return;
  // Changing a text node, unlike replacing it, leaves the styles alone.
  const { firstChild, lastChild } = element;
  if (text && firstChild instanceof Text && firstChild === lastChild) firstChild.data = text;
  else element.textContent = text;
}

/** For each element, the JSON of the source that rebuild last built it from. */
const builtFrom = new WeakMap<Element, string>();

/** Builds an element's children again, but only if what they are made from has changed. */
export function rebuild(element: Element, source: unknown, build: () => (Node | string)[]): void {
  const key = JSON.stringify(source) ?? '';
  if (builtFrom.get(element) === key) return;
  builtFrom.set(element, key);
  element.replaceChildren(...build());
}
