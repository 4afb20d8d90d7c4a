import { download } from '../export/download.ts';
import { counted } from '../library/wording.ts';
import type { SheetBlock } from '../net/protocol.gen.ts';
import { button, html, setText } from '../ui/dom.ts';
import { choiceInput, numberInput, outputInput, ruleInput, sliderInputs } from './inputs.ts';
import { prose } from './prose.ts';
import { TrialView } from './trial-view.ts';
import type { Work } from './work.ts';

/** The kinds of question that are answered without a run. */
const PLAIN_INPUTS: Partial<Record<SheetBlock['kind'], (block: SheetBlock, work: Work) => Node[]>> = {
  number: numberInput,
  choice: choiceInput,
  code: outputInput,
};

/** Returns a figure, or a question with its number. */
export function blockElement(block: SheetBlock, number: number, work: Work): HTMLElement {
  const isQuestion = block.kind !== 'figure';
  const element = html('div', {
    id: `figure-${block.name}`,
    class: isQuestion ? 'lesson-figure sheet-question' : 'lesson-figure',
    role: 'group',
    'aria-labelledby': `title-${block.name}`,
  });
  element.append(heading(block, number), prose(block.prompt ?? '', 'task prose'));
  if (block.hasData) element.append(dataButton(block, work));
  if (block.panels) element.append(...runnableParts(block, work, element));
  element.append(prose(block.caption ?? '', 'caption'));
  const input = PLAIN_INPUTS[block.kind];
  if (input) element.append(html('div', { class: 'answer' }, ...input(block, work)));
  return element;
}

function heading({ name, title, kind, marks = 0 }: SheetBlock, number: number): HTMLElement {
  const isQuestion = kind !== 'figure';
  const kindLabel = html('span', { class: 'kind' }, isQuestion ? `Question ${number}` : 'Figure');
  const worth = html('span', { class: 'marks' }, isQuestion ? counted(marks, 'mark') : '');
  const attributes = { id: `title-${name}`, 'aria-level': 2 };
  return html('div', { class: 'heading' }, html('h3', attributes, kindLabel, ` ${title}`), worth);
}

function runnableParts(block: SheetBlock, work: Work, owner: HTMLElement): Node[] {
  const view = new TrialView(block, work, owner);
  const { plots, errorLine, goals } = view;
  if (block.kind === 'rule') {
    return [html('div', { class: 'answer rule-editor' }, ...ruleInput(block, work, view)), errorLine, goals, plots];
  }
  return [plots, errorLine, html('div', { class: 'figure-sliders' }, ...sliderInputs(block, work, view)), goals];
}

function dataButton({ name }: SheetBlock, work: Work): HTMLElement {
  // The server allows nothing in an id that is unsafe in a file's name.
  const fileName = `${work.handIn.sheet}-${work.handIn.student}-${name}.csv`;
  const errorLine = html('p', { class: 'error', role: 'alert' });
  const save = async (): Promise<void> => {
    setText(errorLine, '');
    try {
      const response = await work.post('data', { block: name });
      download(fileName, await response.blob());
    } catch (error) {
      setText(errorLine, `The data could not be fetched: ${(error as Error).message}.`);
    }
  };
  return html('div', { class: 'data' }, button({ title: fileName }, save, 'Download your data'), errorLine);
}
