import { postTo } from '../net/http.ts';
import type { HandIn, SheetAnswer, SheetPage, SheetRequest } from '../net/protocol.gen.ts';
import { findWork, joinWork, saveWork } from '../state/homework-work.ts';
import { askForPersistentStorage } from '../state/stored.ts';
import { Signal } from '../ui/signal.ts';

/** One student's work on one sheet. Every change is stored at once. */
export class Work {
  readonly changed = new Signal();
  /** Is emitted when the server has said whether an answer can be read. */
  readonly answerRead = new Signal();
  handIn: HandIn;
  /** It is false if the browser refused the last change. */
  isSaved = true;
  /** Whether the answers that were found were given when the sheet had other numbers. */
  readonly isForOtherValues: boolean;
  /** The questions whose typed answers the marking could not read. */
  private readonly unreadable = new Set<string>();

  /** The answers of a file, if there is one, are joined with those that the browser has. */
  constructor(sheet: string, { student, stamp }: SheetPage, file?: HandIn) {
    const stored = findWork(sheet, student);
    const found = file ? joinWork(stored, file) : stored;
    this.isForOtherValues = found !== undefined && found.stamp !== stamp;
    const { name = '', savedAt = '', answers = {} } = found ?? {};
    this.handIn = { format: 'adaptlab hand-in', version: 1, sheet, student, name, stamp, savedAt, answers };
    if (file) this.isSaved = saveWork(this.handIn);
  }

  answerTo(question: string): SheetAnswer {
    return this.handIn.answers[question] ?? {};
  }

  setAnswer(question: string, answer: SheetAnswer): void {
    this.save((latest) => ({ ...latest, answers: { ...latest.answers, [question]: answer } }));
  }

  /** An answer that the marking cannot read does not count. */
  isAnswered(question: string): boolean {
    const { text = '', choice, values, rule } = this.answerTo(question);
    const hasText = `${text}${rule?.update ?? ''}`.trim() !== '' && !this.unreadable.has(question);
    return hasText || choice !== undefined || values !== undefined;
  }

  setReadable(question: string, isReadable: boolean): void {
    if (isReadable) this.unreadable.delete(question);
    else this.unreadable.add(question);
    this.answerRead.emit();
  }

  setName(name: string): void {
    this.save((latest) => ({ ...latest, name }));
  }

  /** Returns the work with whatever another tab has added to it. */
  latest(): HandIn {
    const { sheet, student, stamp } = this.handIn;
    const stored = findWork(sheet, student);
    return stored ? { ...joinWork(this.handIn, stored), stamp } : this.handIn;
  }

  /** Posts to one of the sheet's routes. */
  post(route: 'try' | 'data' | 'read', request: Omit<SheetRequest, 'student'>): Promise<Response> {
    const { sheet, student } = this.handIn;
    return postTo(`homework/${sheet}/${route}`, { student, ...request });
  }

  private save(edit: (latest: HandIn) => HandIn): void {
    askForPersistentStorage();
    this.handIn = { ...edit(this.latest()), savedAt: new Date().toISOString() };
    this.isSaved = saveWork(this.handIn);
    this.changed.emit();
  }
}
