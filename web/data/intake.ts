import { post } from '../connection.ts';
import { Sheet } from '../controls/sheet.ts';
import { button, byId, html, setText } from '../dom.ts';
import { pretty } from '../format.ts';
import type { Lab } from '../lab.ts';
import type { Preview, Upload } from '../protocol.gen.ts';
import { Chooser } from './chooser.ts';
import { ownClips } from './clips.ts';
import { LARGEST_FILE, upload } from './desk.ts';
import { readExperiment } from './experiment-file.ts';
import { microphoneBar, record } from './microphone.ts';
import { allShelved, forget, shelve } from './shelf.ts';

const pastedFile = (text: string) => new File([text], 'pasted columns');

/** The ways in: files that are chosen or dropped, pasted columns, and the microphone. */
export class Intake {
  private readonly lab: Lab;
  private readonly sheet = new Sheet('open', 'intake', (open) => this.toggled(open), true);
  private readonly result = byId('understanding');
  private readonly microphone = byId<HTMLButtonElement>('record');
  private recording: AbortController | undefined;
  /** Counts the attempts, so that a slow upload cannot replace a later one. */
  private attempt = 0;

  constructor(lab: Lab) {
    this.lab = lab;
    const input = byId<HTMLInputElement>('file');
    byId('choose').addEventListener('click', () => input.click());
    input.addEventListener('change', () => {
      void this.take([...(input.files ?? [])]);
      input.value = '';
    });
    byId('intake-done').addEventListener('click', () => {
      this.sheet.close();
      this.sheet.opener.focus();
    });
    this.acceptDrops();
    this.acceptPastes();
    this.microphone.addEventListener('click', () => void this.toggleRecording());
  }

  private acceptDrops(): void {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;
    addEventListener('dragover', (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      document.body.classList.add('dropping');
    });
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || document.body.classList.remove('dropping'));
    addEventListener('drop', (event) => {
      document.body.classList.remove('dropping');
      if (!hasFiles(event) || event.defaultPrevented) return;
      event.preventDefault();
      void this.take([...(event.dataTransfer?.files ?? [])]);
    });
  }

  private acceptPastes(): void {
    const box = byId<HTMLTextAreaElement>('pasted');
    box.addEventListener('change', () => box.value.trim() && void this.take([pastedFile(box.value)]));
    addEventListener('paste', (event) => {
      const text = event.clipboardData?.getData('text/plain') ?? '';
      const inField = (event.target as Element).matches?.('input:not([type=range]), textarea');
      const isColumns = /\d\s*[\s,;]\s*[-+.]?\d/.test(text);
      if (!isColumns || (inField && (event.target !== box || box.value.trim()))) return;
      event.preventDefault();
      void this.take([pastedFile(text)]);
    });
  }

  private toggled(open: boolean): void {
    this.recording?.abort();
    this.show();
    if (open) void this.listShelf();
  }

  /** Shows a result in place of the ways in or, with none, those again. */
  private show(...nodes: Node[]): void {
    this.result.replaceChildren(...nodes);
    this.sheet.element.classList.toggle('choosing', this.result.querySelector('.choices') !== null);
  }

  private fail(text: string, ...more: Node[]): void {
    this.sheet.open();
    this.show(html('p', { class: 'fault', role: 'alert' }, text), ...more);
  }

  private async listShelf(): Promise<void> {
    const rows = (await allShelved()).map(({ id, name, file, decimal }) =>
      html(
        'li',
        {},
        button({ class: 'link' }, () => void this.take([new File([file], name)], decimal), name),
        html('span', {}, `${pretty(file.size / 1e3, 3)} kB`),
        button(
          { class: 'chip', 'aria-label': `Forget ${name}` },
          () => void forget(id).then(() => this.listShelf()),
          'Forget',
        ),
      ),
    );
    byId('shelf').replaceChildren(
      ...(rows.length > 0 ? [html('h3', {}, 'In this browser'), html('ul', {}, ...rows)] : []),
    );
  }

  private async toggleRecording(): Promise<void> {
    if (microphoneBar()) return this.fail(microphoneBar());
    if (this.recording) return this.recording.abort();
    const label = this.microphone.textContent ?? '';
    this.recording = new AbortController();
    try {
      const take = await record(this.recording.signal, (s) => setText(this.microphone, `Stop (${Math.floor(s)} s)`));
      void this.take([take]);
    } catch (error) {
      this.fail(`The microphone could not be used: ${(error as Error).message}.`);
    }
    this.recording = undefined;
    setText(this.microphone, label);
  }

  private async take(files: File[], decimal = ''): Promise<void> {
    const [first] = files;
    if (!first) return;
    if (files.length > 2) return this.fail(`There are ${files.length} files; give one, or one each for x and d.`);
    const attempt = ++this.attempt;
    const isJSON = /\.json$/i.test(first.name) || /^\s*\{/.test(await first.slice(0, 100).text());
    if (isJSON) return this.openExperiment(first);
    this.sheet.open();
    this.show(html('p', { role: 'status' }, 'Reading…'));
    try {
      const stored = await Promise.all(files.map((file) => this.store(file, decimal)));
      const uploads = stored.map(({ id, name }) => ({ id, name }));
      if (attempt !== this.attempt || this.mendsLink(uploads)) return;
      const preview = (await (await post('preview', { files: uploads })).json()) as Preview;
      if (attempt !== this.attempt) return;
      this.show(new Chooser(this.lab, uploads, preview).element);
      if (!(await Promise.all(stored.map(({ lasting }) => lasting))).every(Boolean))
        this.result.append(html('p', { class: 'fault' }, 'This browser could not store it, so a reload will lose it.'));
    } catch (error) {
      const { message } = error as Error;
      const retry = (mark: string) => button({}, () => void this.take(files, mark), `The decimal mark is a ${mark}`);
      const fixes = message.includes('--decimal') ? [html('p', { class: 'row' }, retry('point'), retry('comma'))] : [];
      if (attempt === this.attempt) this.fail(message.replace(/ \(--[^)]*\)/, ''), ...fixes);
    }
  }

  private async store(file: File, decimal: string): Promise<Upload & { lasting: Promise<boolean> }> {
    try {
      // A copy, since the file on disk may change or go.
      const copy = file.size > LARGEST_FILE ? file : new Blob([await file.arrayBuffer()]);
      const id = await upload(copy, decimal);
      return { id, name: file.name, lasting: shelve({ id, name: file.name, decimal, file: copy }) };
    } catch (error) {
      throw new Error(`${file.name}: ${(error as Error).message}.`);
    }
  }

  /** A link that failed for want of these very files now works as it is. */
  private mendsLink(uploads: Upload[]): boolean {
    const { store, problem } = this.lab;
    const needed = ownClips(store.state.experiment).map(({ recording }) => recording);
    if (!problem?.path.endsWith('recording') || !uploads.every(({ id }) => needed.includes(id))) return false;
    this.sheet.close();
    store.replace(store.state, 'amend');
    return true;
  }

  private async openExperiment(file: File): Promise<void> {
    try {
      this.lab.store.replace({ experiment: await readExperiment(file), view: {} }, 'step');
      this.sheet.close();
    } catch (error) {
      this.lab.complain(`${file.name} is not an experiment file: ${(error as Error).message}`);
    }
  }
}
