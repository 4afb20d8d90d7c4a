import { isClip } from '../data/clips.ts';
import type { Experiment, Shape } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import { definition } from '../state/catalogue.ts';
import type { Lab } from '../state/lab.ts';
import { isObject } from '../state/structure.ts';
import { assign, html, rebuild } from '../ui/dom.ts';
import { diagramBlocks, OUTER_BLOCKS, scenarioFields } from './blocks.ts';
import { eventInputs, eventLayout } from './event-inputs.ts';
import { filterInputs } from './filter-inputs.ts';
import { FormBuilder, note } from './form-builder.ts';
import { KindChooser } from './kind-chooser.ts';
import { SweepFields } from './sweep-fields.ts';

const ABOUT_SWEEPS = 'Repeats the experiment for several values of a setting, and plots a result against them.';

/** Returns the name of every clip within a value, and the name and the length of every list of objects. */
function variableParts(value: unknown, name = ''): unknown[] {
  if (isClip(value)) return [name];
  if (Array.isArray(value) && value.some(isObject)) {
    return [name, value.length, ...value.flatMap((item) => variableParts(item))];
  }
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, part]) => variableParts(part, key));
}

/** Returns all that decides which fields the form has. */
function layoutOf(experiment: Experiment): unknown[] {
  const algorithms = experiment.filters.map(({ algorithm }) => algorithm);
  return [experiment.scenario.kind, algorithms, variableParts(experiment), eventLayout(experiment)];
}

/** The inputs of every block. It shows those of one block at a time, and the others keep what was typed in them. */
export class Form {
  readonly element = html('fieldset', { id: 'form', tabindex: -1 });
  private readonly lab: Lab;
  private readonly builder: FormBuilder;
  private readonly kindChooser: KindChooser;
  private readonly onRuleOpened: () => void;
  /** The store's generation when the form was last built. */
  private generation = 0;

  constructor(lab: Lab, onRuleOpened: () => void) {
    this.lab = lab;
    this.builder = new FormBuilder(lab);
    this.kindChooser = new KindChooser(lab);
    this.onRuleOpened = onRuleOpened;
  }

  show(block: string): void {
    assign(this.element, { disabled: accessTo(this.lab, 'more').locked, 'aria-label': block });
    this.updateLayout();
    for (const page of this.element.children) assign(page, { hidden: page.getAttribute('data-block') !== block });
    this.builder.update();
  }

  /** The form is built again only when it needs other fields, and the focus then goes back to where it was. */
  private updateLayout(): void {
    const { state, generation } = this.lab.store;
    const focused = document.activeElement;
    const hadFocus = this.element.contains(focused);
    rebuild(this.element, [generation, layoutOf(state.experiment)], () => {
      this.builder.restart(generation === this.generation);
      this.generation = generation;
      return [...OUTER_BLOCKS, ...diagramBlocks(state.experiment)].map((block) => this.page(block));
    });
    if (!hadFocus || document.activeElement !== document.body) return;
    const successor = focused?.isConnected
      ? focused
      : this.element.elements.namedItem(focused?.getAttribute('name') ?? '');
    (successor instanceof HTMLElement ? successor : this.element).focus({ preventScroll: true });
  }

  private page(block: string): HTMLElement {
    const isHere = (shape: Shape): boolean => shape.block === block;
    const ofScenario = scenarioFields(this.lab.store.state.experiment).filter(isHere);
    const ofExperiment = definition('Experiment').fields.filter(isHere);
    return html(
      'div',
      { 'data-block': block },
      ...this.builder.members('scenario', ofScenario),
      ...ofExperiment.flatMap((shape) => this.inputsOf(shape)),
    );
  }

  /** Returns the inputs for one of the experiment's own parameters. */
  private inputsOf(shape: Shape): Node[] {
    const { lab, builder } = this;
    switch (shape.name) {
      case 'scenario':
        return [builder.include(this.kindChooser)];
      case 'filters':
        return filterInputs(lab, builder, this.onRuleOpened);
      case 'events':
        return eventInputs(lab, builder);
      case 'sweep':
        return [note(ABOUT_SWEEPS), builder.include(new SweepFields(lab, 0)), builder.include(new SweepFields(lab, 1))];
      default:
        return builder.inputs(shape.name ?? '', shape);
    }
  }
}
