import type { Control } from '../net/protocol.gen.ts';
import type { Access } from '../state/access.ts';
import type { Store } from '../state/store.ts';
import { assign, button, html, rebuild } from '../ui/dom.ts';
import { explainControl } from '../ui/explanation.ts';
import { NumberEntry } from '../ui/number-entry.ts';

/** Shorter labels, for the header of a panel. One label serves a pair of boxes. */
const SHORT_LABELS: Record<string, string> = {
  stepContours: 'Step contours',
  modeX: 'modes',
  modeY: '',
  tapX: 'taps',
  tapY: '',
};

interface Widget {
  element: HTMLElement;
  show(control: Control): void;
}

type SetValue = (value: unknown) => void;

/** A plot's controls, each of which sets one field of the view. */
export class Options {
  readonly element = html('span', { class: 'options' });
  private readonly store: Store;
  private widgets: Widget[] = [];

  constructor(store: Store) {
    this.store = store;
  }

  update(controls: Control[], { locked, hidden }: Access): void {
    const layout = controls.map(({ field, options }) => [field, options]);
    rebuild(this.element, layout, () => {
      this.widgets = controls.map((control) => this.makeWidget(control));
      return this.widgets.map(({ element }) => element);
    });
    for (const [i, control] of controls.entries()) this.widgets[i]?.show(control);
    for (const input of this.element.querySelectorAll('button, input, select')) assign(input, { disabled: locked });
    this.element.hidden = hidden;
  }

  private makeWidget(control: Control): Widget {
    const set: SetValue = (value) => this.store.change(({ view }) => Object.assign(view, { [control.field]: value }));
    let make = numberBox;
    if (control.options) make = control.titles ? menu : choice;
    else if (typeof control.value === 'boolean') make = toggle;
    const widget = make(control, set);
    assign(widget.element, { 'data-field': control.field });
    explainControl(widget.element, control.help);
    return widget;
  }
}

function shortLabel({ field, label }: Control): string {
  return SHORT_LABELS[field] ?? label;
}

function choice({ label, options = [] }: Control, set: SetValue): Widget {
  const buttons = options.map((option) => button({ value: option }, () => set(option), option));
  return {
    element: html('span', { class: 'choice', role: 'group', 'aria-label': label }, ...buttons),
    show({ value }) {
      for (const option of buttons) assign(option, { 'aria-pressed': String(option.value === value) });
    },
  };
}

function menu({ label, options = [], titles = [] }: Control, set: SetValue): Widget {
  const entries = options.map((value, i) => html('option', { value }, titles[i] ?? value));
  const element = html('select', { 'aria-label': label }, ...entries);
  element.addEventListener('change', () => set(element.value));
  return {
    element,
    show({ value }) {
      // A frame that was already on its way must not undo the choice, or close the open menu.
      if (document.activeElement !== element) element.value = String(value);
    },
  };
}

function toggle(control: Control, set: SetValue): Widget {
  let isOn = false;
  const element = button({ class: 'chip' }, () => set(!isOn), shortLabel(control));
  return {
    element,
    show({ value }) {
      isOn = value === true;
      assign(element, { 'aria-pressed': String(isOn) });
    },
  };
}

function numberBox(control: Control, set: SetValue): Widget {
  const entry = new NumberEntry({ label: control.label, whole: true, min: 0, required: true, onCommit: set });
  return {
    element: html('label', {}, shortLabel(control), entry.element),
    show({ value, min = 0, max }) {
      entry.rules.min = min;
      entry.rules.max = max;
      entry.show(value as number);
    },
  };
}
