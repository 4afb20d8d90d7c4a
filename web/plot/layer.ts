import { svg } from '../ui/dom.ts';
import { spansOf } from './spans.ts';

type Attributes = Record<string, string | number | undefined>;

interface Item {
  element: SVGElement;
  attributes: Attributes;
  text?: string;
}

/** An SVG group that is drawn afresh each time, but reuses its elements and touches only what changed. */
export class Layer {
  readonly element = svg('g');
  private readonly items: Item[] = [];
  private used = 0;

  /** Replaces the layer's content by what addAll adds. */
  draw(addAll: () => void): void {
    this.used = 0;
    addAll();
    for (const { element } of this.items.splice(this.used)) element.remove();
  }

  /** The number of elements that have been added so far. */
  get size(): number {
    return this.used;
  }

  /** Leaves the next elements as the last drawing had them. */
  keep(count: number): void {
    this.used += count;
  }

  add(tag: keyof SVGElementTagNameMap, attributes: Attributes, text?: string): void {
    const item = this.nextItem(tag);
    for (const name in item.attributes) {
      if (attributes[name] === undefined && item.attributes[name] !== undefined) item.element.removeAttribute(name);
    }
    for (const name in attributes) {
      const value = attributes[name];
      if (value !== undefined && value !== item.attributes[name]) item.element.setAttribute(name, String(value));
    }
    item.attributes = attributes;
    if (text !== undefined && text !== item.text) item.element.replaceChildren(...spansOf(text));
    item.text = text;
  }

  private nextItem(tag: keyof SVGElementTagNameMap): Item {
    const index = this.used++;
    const old = this.items[index];
    if (old?.element.tagName === tag) return old;
    const item: Item = { element: svg(tag), attributes: {} };
    if (old) old.element.replaceWith(item.element);
    else this.element.append(item.element);
    this.items[index] = item;
    return item;
  }
}
