// The inputs for the filters: a card for each, with its algorithm and that algorithm's parameters.

import { EditRuleButton } from '../controls/edit-rule-button.ts';
import type { Algorithm, Shape } from '../net/protocol.gen.ts';
import { definition, variantOf } from '../state/catalogue.ts';
import { addFilter, MOST_FILTERS, removeFilter, replaceFilter } from '../state/edits.ts';
import type { Lab } from '../state/lab.ts';
import { card, type FormBuilder, note, quietButton } from './form-builder.ts';

/** A typed rule is not among the options, since it starts from its text. */
export function algorithmShape(): Shape {
  const algorithms = definition('Algorithm').fields.filter(({ name }) => name !== 'rule');
  return {
    type: 'string',
    label: 'Algorithm',
    options: algorithms.map(({ name = '' }) => name),
    words: algorithms.map(({ label = '' }) => label),
  };
}

function algorithmInputs(builder: FormBuilder, filter: Algorithm, index: number): Node[] {
  if (filter.algorithm === 'rule') return [note('A typed rule has its parameters in its editor.')];
  const path = `filters.${index}`;
  const variant = variantOf('Algorithm', filter);
  const menu = builder.field(
    `${path}.algorithm`,
    { ...algorithmShape(), help: variant?.help },
    { write: (state, algorithm) => replaceFilter(state, index, String(algorithm)) },
  );
  return [menu, ...builder.members(path, definition(variant?.of).fields)];
}

export function filterInputs(lab: Lab, builder: FormBuilder, onRuleOpened: () => void): Node[] {
  const { store } = lab;
  const { filters } = store.state.experiment;
  const cards = filters.map((filter, index) => {
    const edit = builder.include(new EditRuleButton(lab, () => index));
    edit.addEventListener('click', onRuleOpened);
    const remove = (): void => store.change((state) => removeFilter(state, index));
    const inputs = [...algorithmInputs(builder, filter, index), edit];
    return card(`Filter ${index + 1}`, inputs, filters.length > 1 ? remove : undefined);
  });
  const add = quietButton('+ Add a filter', () => {
    const { frame } = lab;
    if (frame) store.change((state) => addFilter(state, frame, 'lms'));
  });
  return filters.length < MOST_FILTERS ? [...cards, add] : cards;
}
