import type { FilterInfo } from '../net/protocol.gen.ts';
import { swatch } from '../plot/legend.ts';
import { accessTo } from '../state/access.ts';
import { catalogue, definition } from '../state/catalogue.ts';
import { addFilter, MOST_FILTERS } from '../state/edits.ts';
import { isFrameMisleading, type Lab, type Part } from '../state/lab.ts';
import { addRule, starterRule } from '../state/rules.ts';
import { assign, button, byId, html, rebuild } from '../ui/dom.ts';

/** A filter's two buttons: one hides or shows it, and the other shows it alone. */
interface Chip {
  element: HTMLElement;
  toggle: HTMLButtonElement;
  solo: HTMLButtonElement;
}

/** Returns the menu's choices, in the catalogue's groups and order. */
function algorithmGroups(): HTMLElement[] {
  const algorithms = definition('Algorithm').fields;
  const groups = new Set(algorithms.map(({ group }) => group));
  return Array.from(groups, (label) => {
    const members = algorithms.filter(({ group }) => group === label);
    const options = members.map(({ name, label, help }) => {
      const text = name === 'rule' ? 'Your own rule' : (label ?? '');
      return html('option', { value: name, title: help }, text);
    });
    return html('optgroup', { label }, ...options);
  });
}

/** Returns a group for the typed rules of an instructor's course, if it has any. */
function courseRuleGroups(): HTMLElement[] {
  const options = (catalogue.rules ?? []).map(({ name }, i) => html('option', { value: `rule ${i}` }, name ?? ''));
  return options.length > 0 ? [html('optgroup', { label: 'This course' }, ...options)] : [];
}

/** A chip for each filter, and a menu that adds a filter. */
export class Filters implements Part {
  private readonly lab: Lab;
  private readonly element = byId('filters');
  private readonly menu = this.makeMenu();
  private chips: Chip[] = [];

  constructor(lab: Lab) {
    this.lab = lab;
  }

  update(): void {
    const { frame } = this.lab;
    const filters = frame?.filters ?? [];
    const access = accessTo(this.lab, 'filters');
    const locked = access.locked || isFrameMisleading(this.lab);
    this.element.hidden = access.hidden || !frame;
    const labels = filters.map(({ name, style }) => [name, style]);
    rebuild(this.element, labels, () => {
      this.chips = filters.map((filter, index) => this.makeChip(filter, index));
      return [...this.chips.map(({ element }) => element), this.menu];
    });
    for (const [index, { toggle, solo }] of this.chips.entries()) {
      assign(toggle, { disabled: locked, 'aria-pressed': String(this.isShown(index)) });
      assign(solo, { disabled: locked, hidden: filters.length < 2, 'aria-pressed': String(this.isAlone(index)) });
    }
    // A new filter brings a new step.
    const cannotAdd = locked || accessTo(this.lab, 'step').locked;
    assign(this.menu, { disabled: cannotAdd, hidden: filters.length >= MOST_FILTERS });
  }

  private get hiddenFilters(): number[] {
    return this.lab.store.state.view.hidden ?? [];
  }

  private othersThan(filter: number): number[] {
    return [...this.chips.keys()].filter((other) => other !== filter);
  }

  private isShown(filter: number): boolean {
    return !this.hiddenFilters.includes(filter);
  }

  private isAlone(filter: number): boolean {
    return this.isShown(filter) && !this.othersThan(filter).some((other) => this.isShown(other));
  }

  private toggleShown(filter: number): void {
    if (this.isShown(filter)) this.setHidden([...this.hiddenFilters, filter]);
    else this.setHidden(this.hiddenFilters.filter((other) => other !== filter));
  }

  private toggleAlone(filter: number): void {
    this.setHidden(this.isAlone(filter) ? [] : this.othersThan(filter));
  }

  private setHidden(filters: number[]): void {
    this.lab.store.change(({ view }) => {
      view.hidden = filters.length > 0 ? filters : undefined;
    });
  }

  private makeChip({ name, style }: FilterInfo, index: number): Chip {
    const line = swatch({ kind: 'line', role: 'exact', style });
    const toggle = button(
      { class: 'toggle', title: `Hide or show ${name}` },
      () => this.toggleShown(index),
      line,
      name,
    );
    const soloLabel = `Show only ${name}`;
    const soloAttributes = { class: 'solo', 'aria-label': soloLabel, title: soloLabel };
    const solo = button(soloAttributes, () => this.toggleAlone(index), 'only');
    return { element: html('span', { class: 'filter' }, toggle, solo), toggle, solo };
  }

  private add(choice: string): void {
    const { store, frame } = this.lab;
    if (!frame || !choice) return;
    const rule = choice === 'rule' ? starterRule(frame) : catalogue.rules?.find((_, i) => choice === `rule ${i}`);
    store.change((state) => (rule ? addRule(state, rule) : addFilter(state, frame, choice)));
  }

  private makeMenu(): HTMLSelectElement {
    // The basics come first, even before a course's own rules.
    const groups = algorithmGroups();
    const menu = html(
      'select',
      { class: 'add', 'aria-label': 'Add a filter' },
      html('option', { value: '', hidden: true }, '+ Add'),
      ...groups.toSpliced(1, 0, ...courseRuleGroups()),
    );
    menu.addEventListener('change', () => {
      this.add(menu.value);
      menu.value = '';
    });
    return menu;
  }
}
