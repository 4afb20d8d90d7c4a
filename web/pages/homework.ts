// The page of one sheet of homework. It asks for the student's id, and then fetches their copy.

import { showSheet } from '../homework/sheet.ts';
import { Work } from '../homework/work.ts';
import { followEdits } from '../lesson/follow-edits.ts';
import { postTo } from '../net/http.ts';
import type { HandIn, SheetPage } from '../net/protocol.gen.ts';
import { isHandIn } from '../state/homework-work.ts';
import { Stored } from '../state/stored.ts';
import { byId, setText } from '../ui/dom.ts';
import { ignoreStrayDoubleClicks } from '../ui/double-click.ts';

const sheet = document.body.dataset.name ?? '';
const idBox = byId<HTMLInputElement>('student');
const picker = byId<HTMLInputElement>('hand-in-file');
/** It lasts only as long as the tab, so that the next person at a shared computer is asked for their own. */
const lastId = new Stored<string>('homework-student', 'sessionStorage');
let isOpening = false;

async function open(student: string, file?: HandIn): Promise<void> {
  if (isOpening) return;
  isOpening = true;
  setText(byId('sign-in-error'), '');
  try {
    const response = await postTo(`homework/${sheet}/page`, { student });
    const page = (await response.json()) as SheetPage;
    lastId.write(page.student);
    showSheet(page, new Work(sheet, page, file && { ...file, student: page.student }));
    byId('student-shown').focus({ preventScroll: true });
  } catch (error) {
    isOpening = false;
    setText(byId('sign-in-error'), `The sheet could not be opened: ${(error as Error).message}.`);
  }
}

async function continueFrom(file: File): Promise<void> {
  const content: unknown = await new Response(file).json().catch(() => undefined);
  if (isHandIn(content) && content.sheet === sheet) await open(content.student, content);
  else setText(byId('sign-in-error'), `${file.name} is not a hand-in for this sheet, or it is damaged.`);
}

byId('sign-in').addEventListener('submit', (event) => {
  event.preventDefault();
  void open(idBox.value);
});
byId('continue').addEventListener('click', () => picker.click());
picker.addEventListener('change', () => {
  const file = picker.files?.[0];
  picker.value = '';
  if (file) void continueFrom(file);
});
byId('sign-out').addEventListener('click', () => {
  lastId.write(undefined);
  location.reload();
});

followEdits();
ignoreStrayDoubleClicks();
idBox.value = lastId.read() ?? '';
if (idBox.value) void open(idBox.value);
