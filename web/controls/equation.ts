import type { Piece } from '../net/protocol.gen.ts';
import type { Lab, Part } from '../state/lab.ts';
import { byId, html, rebuild } from '../ui/dom.ts';
import { formula } from '../ui/format.ts';
import { explained } from '../ui/notation.ts';
import { scroller } from '../ui/scroller.ts';
import { EditRuleButton } from './edit-rule-button.ts';

/** Draws a symbol with its value under it, after the operator that leads to it. */
function drawPiece({ before, symbol, value }: Piece): HTMLElement[] {
  const term = html(
    'span',
    { class: 'term' },
    html('span', { class: 'maths' }, ...formula(symbol)),
    html('span', { class: 'value' }, value),
  );
  return before ? [html('span', { class: 'operator' }, before), term] : [term];
}

function drawWorked(pieces: Piece[], kind: 'update' | 'sample'): HTMLElement {
  return html('span', { class: `worked ${kind}` }, ...pieces.flatMap(drawPiece));
}

/** A rule with more characters than this is set smaller. */
const LONG_RULE = 44;

function drawRule(equation: string): HTMLElement {
  const isLong = equation.length > LONG_RULE;
  return html(
    'span',
    { class: isLong ? 'maths rule long' : 'maths rule', title: isLong && equation },
    ...formula(equation),
  );
}

function meaningOfRule(name: string, algorithm: string | undefined): string {
  const inputs =
    algorithm === 'sd'
      ? 'R says how the inputs are correlated, and p how they are correlated with the desired signal.'
      : 'x holds the latest inputs, and e is the error: the desired signal d, less the filter’s output y.';
  return `This is how ${name} learns. w is its weights, and n counts the samples. ${inputs}`;
}

function drawVariables(variables: Piece[]): HTMLElement {
  const terms = variables.flatMap(drawPiece);
  return scroller(html('span', { class: 'variables' }, html('small', {}, 'After this update'), ...terms));
}

/** Shows the update rule of the filter in focus. While playback is paused, it shows that sample's numbers too. */
export class Equation implements Part {
  private readonly lab: Lab;
  private readonly element: HTMLElement;
  private readonly editButton: EditRuleButton | undefined;

  /** Only the lab's own equation has a button that edits the rule. A lesson's figure gives its own element. */
  constructor(lab: Lab, element?: HTMLElement) {
    this.lab = lab;
    this.element = element ?? byId('equation');
    this.element.classList.add('equation');
    if (!element) this.editButton = new EditRuleButton(lab, () => lab.frame?.focus ?? -1);
  }

  update(): void {
    const { frame, playback } = this.lab;
    const filter = frame?.filters[frame.focus];
    if (!filter) return;
    const { name, style, equation } = filter;
    const pausedStep = playback.playing ? undefined : playback.step;
    const { worked, sample, variables } = pausedStep ?? {};
    this.editButton?.update();
    const meaning = meaningOfRule(name, this.lab.store.state.experiment.filters[frame.focus]?.algorithm);
    rebuild(this.element, [name, style, equation, worked, sample, variables], () => [
      html('b', { class: style }, ...explained(name, [name], { meaning, section: 'signals' })),
      worked ? drawWorked(worked, 'update') : drawRule(equation),
      ...(this.editButton && !worked ? [this.editButton.element] : []),
      ...(sample ? [drawWorked(sample, 'sample')] : []),
      ...(variables ? [drawVariables(variables)] : []),
    ]);
  }
}
