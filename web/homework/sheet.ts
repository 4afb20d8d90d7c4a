import { download } from '../export/download.ts';
import { counted, listed } from '../library/wording.ts';
import type { SheetBlock, SheetPage, SheetPart } from '../net/protocol.gen.ts';
import { byId, html, setText } from '../ui/dom.ts';
import { scroller } from '../ui/scroller.ts';
import { blockElement } from './block.ts';
import { prose } from './prose.ts';
import type { Work } from './work.ts';

const STORAGE_REFUSED =
  'This browser’s storage is full or turned off, so your answers last only until this page closes. Press Hand in to save them.';
const OTHER_VALUES = 'This sheet’s numbers have changed since you gave your answers. Please check them again.';

/** Shows a student's copy of the sheet, in place of the form that asks for their id. */
export function showSheet(page: SheetPage, work: Work): void {
  const blocks = page.parts.flatMap(({ block }) => block ?? []);
  const questions = blocks.filter(({ kind }) => kind !== 'figure');
  byId('hand-in').before(...page.parts.map((part) => partElement(part, questions, work)));
  // A formula that is too wide scrolls sideways, and the keyboard must be able to reach it.
  for (const paragraph of document.querySelectorAll('.prose p:has(> math[display="block"])')) scroller(paragraph);
  setText(byId('student-shown'), page.student);
  setText(byId('notice'), work.isForOtherValues ? OTHER_VALUES : '');
  byId('sign-in').hidden = true;
  byId('signed-in').hidden = false;
  setUpHandIn(questions, work);
}

function partElement({ block, fold, prose: markup = '' }: SheetPart, questions: SheetBlock[], work: Work): HTMLElement {
  if (block) return blockElement(block, questions.indexOf(block) + 1, work);
  if (fold) return html('details', { class: 'prose' }, html('summary', {}, fold), ...prose(markup).childNodes);
  return prose(markup, 'prose');
}

function setUpHandIn(questions: SheetBlock[], work: Work): void {
  const nameBox = byId<HTMLInputElement>('student-name');
  nameBox.value = work.handIn.name;
  nameBox.addEventListener('input', () => work.setName(nameBox.value));

  let isInFile = true;
  const showProgress = (): void => {
    setText(byId('answered'), progressSentence(questions, work));
    setText(byId('save-error'), work.isSaved ? '' : STORAGE_REFUSED);
  };
  work.answerRead.listen(showProgress);
  work.changed.listen(() => {
    isInFile = false;
    showProgress();
    const outcome = byId('handed-in');
    if (outcome.textContent) setText(outcome, 'You have made a change since the file was downloaded. Hand in again.');
  });
  byId('download-hand-in').addEventListener('click', () => {
    const handIn = work.latest();
    const fileName = `${handIn.sheet}-${handIn.student}.json`;
    download(fileName, new Blob([`${JSON.stringify(handIn, null, 2)}\n`], { type: 'application/json' }));
    isInFile = true;
    setText(byId('handed-in'), `Now upload ${fileName}, from your downloads, to your course’s site.`);
  });
  addEventListener('beforeunload', (event) => {
    if (!work.isSaved && !isInFile) event.preventDefault();
  });
  showProgress();
  byId('hand-in').hidden = false;
}

function progressSentence(questions: SheetBlock[], work: Work): string {
  const isOpen = ({ name }: SheetBlock): boolean => !work.isAnswered(name);
  const open = questions.filter(isOpen).map((question) => String(questions.indexOf(question) + 1));
  if (open.length === 0) return 'You have answered every question.';
  const answered = `You have answered ${questions.length - open.length} of ${counted(questions.length, 'question')}.`;
  return `${answered} Still to do: ${listed(open)}.`;
}
