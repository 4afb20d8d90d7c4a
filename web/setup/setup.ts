import type { Staging } from '../net/connection.ts';
import { accessTo } from '../state/access.ts';
import { isFrameMisleading, type Lab, type Part } from '../state/lab.ts';
import { faultyRule } from '../state/rules.ts';
import { assign, button, byId, html, rebuild, setText } from '../ui/dom.ts';
import { blockOf, diagramBlocks, OUTER_BLOCKS, PROBLEM } from './blocks.ts';
import { Diagram } from './diagram.ts';
import { Form } from './form.ts';
import { Sketches } from './sketches.ts';

type StagedLab = Lab & { staging(): Staging };

/** Where a problem is set up: the block diagram, and the editor of whichever block is chosen in it. */
export class Setup implements Part {
  private readonly lab: StagedLab;
  private readonly element = byId('setup');
  private readonly diagram: Diagram;
  private readonly form: Form;
  private readonly sketches = new Sketches();
  private readonly heading = html('h2', {}, 'Set up');
  private readonly diagramTabs = html('div', { class: 'tabs' });
  private readonly doneButton = button({ class: 'done' }, () => this.close(), 'Done');
  private readonly lockNote = html(
    'p',
    { class: 'lock-note' },
    'These settings are locked, so you can only read them.',
  );
  /** It repeats the lab's error, which a phone has no room to show beside the editor. */
  private readonly fault = html('p', { class: 'fault' });
  private openBlock: string | undefined;
  /** What had the focus when the editor opened. */
  private opener: Element | null = null;
  /** The store's generation when the editor last opened by itself. */
  private openedFor: number | undefined;

  constructor(lab: StagedLab) {
    this.lab = lab;
    this.diagram = new Diagram(lab, (block) => this.chooseInDiagram(block));
    this.form = new Form(lab, () => this.close());
    const outerTabs = OUTER_BLOCKS.map((block) => this.tab(block));
    const firstRow = html('div', { class: 'tabs' }, this.heading, ...outerTabs, this.doneButton);
    const header = html('header', {}, firstRow, this.diagramTabs, this.sketches.element);
    this.element.append(header, this.lockNote, this.form.element, this.fault);
    for (const part of [this.element, byId('diagram')]) {
      part.addEventListener('keydown', (event) => {
        if (event.key === 'Escape') this.close();
      });
    }
  }

  update(): void {
    // Nothing here changes during a drag, so that the plots have the whole of each frame.
    if (!this.lab.store.inGesture) this.show();
  }

  private show(): void {
    const { lab } = this;
    const { experiment } = lab.store.state;
    const { locked, hidden } = accessTo(lab, 'more');
    const blocks = diagramBlocks(experiment);
    this.openAtFault();
    if (this.openBlock && ![...OUTER_BLOCKS, ...blocks].includes(this.openBlock)) this.openBlock = PROBLEM;
    const open = hidden ? undefined : this.openBlock;

    assign(this.element, { hidden });
    document.documentElement.classList.toggle('setting-up', open !== undefined);
    this.diagram.show(open);
    rebuild(this.diagramTabs, blocks, () => blocks.map((block) => this.tab(block)));
    for (const tab of this.element.querySelectorAll<HTMLElement>('.tab')) {
      const { block } = tab.dataset;
      // While the editor is closed, one button stands for all.
      if (block === PROBLEM) setText(tab, open ? PROBLEM : 'Set up the problem, run or sweep');
      assign(tab, { 'aria-pressed': String(block === open), hidden: !open && block !== PROBLEM });
    }
    for (const part of [this.heading, this.doneButton, this.diagramTabs, this.form.element])
      assign(part, { hidden: !open });
    assign(this.lockNote, { hidden: !open || !locked });
    if (open) this.form.show(open);
    // A picture could give away the answer to a question, or to an assignment that has chosen its plots.
    const hidesResults = accessTo(lab, 'plots').locked || lab.staging().question !== undefined;
    this.sketches.show(experiment, hidesResults ? undefined : open);
    setText(this.fault, open ? (lab.fault?.text ?? '') : '');
  }

  private tab(block: string): HTMLElement {
    return button({ class: 'tab', 'data-block': block }, () => this.toggle(block), block);
  }

  private toggle(block: string): void {
    if (block === this.openBlock) {
      this.close();
      return;
    }
    if (!this.openBlock) this.opener = document.activeElement;
    this.openBlock = block;
    this.show();
    this.scrollToTop();
  }

  private scrollToTop(): void {
    // On a phone the editor covers the lower part of the screen, and the first plot takes the rest.
    if (getComputedStyle(this.element).position === 'fixed') document.querySelector('#panels figure')?.scrollIntoView();
    else for (const part of [byId('diagram'), this.diagramTabs]) part.scrollIntoView({ block: 'nearest' });
    this.element.scrollTop = 0;
  }

  private chooseInDiagram(block: string): void {
    this.toggle(block);
    if (this.openBlock) this.form.element.focus({ preventScroll: true });
  }

  private close(): void {
    if (!this.openBlock) return;
    this.openBlock = undefined;
    this.show();
    if (this.opener instanceof HTMLElement || this.opener instanceof SVGElement) this.opener.focus();
  }

  /** An experiment that has never run has no working sliders, so the block that is at fault opens by itself, once. */
  private openAtFault(): void {
    const { fault, store } = this.lab;
    const isMendedHere = fault?.path && !fault.missing && faultyRule(this.lab) === undefined;
    if (!isMendedHere || !isFrameMisleading(this.lab) || this.openedFor === store.generation) return;
    this.openedFor = store.generation;
    this.openBlock = blockOf(store.state.experiment, fault.path);
  }
}
