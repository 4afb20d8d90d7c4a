import type { ColumnIndex, ColumnPreview, FilePreview, Preview, Upload } from '../net/protocol.gen.ts';
import { sameJson } from '../state/json.ts';
import type { Lab } from '../state/lab.ts';
import type { State } from '../state/store.ts';
import { assign, html, setText } from '../ui/dom.ts';
import { NumberEntry } from '../ui/number-entry.ts';
import type { Clip } from './clips.ts';
import { columnName, FileSummary, type SignalName } from './file-summary.ts';
import { GoalChooser } from './goals.ts';
import { asSentence } from './messages.ts';
import { MoreInputs } from './more-inputs.ts';
import { type Placement, placementsIn } from './placed-clips.ts';
import { adaptToRole, placeSignals, ROLES, type Role, type Usage } from './usage.ts';

const LONGEST_RESPONSE = 16384;

/** A column of one of the files, as the menus offer it. */
interface Source {
  index: ColumnIndex;
  upload: Upload;
  file: FilePreview;
  column: ColumnPreview;
}

/** The last choice that took effect. */
interface Applied {
  role: Role;
  /** Says what else it changed. */
  notes: string[];
  /** The store's generation after it. */
  generation: number;
  /** Whether the choices were read from the experiment, so that changing them is a new step in the history. */
  isRestored?: boolean;
  /** The page before the files came. */
  before: { state: State; hadSound: boolean };
}

/** A control with its caption above it. */
class Field {
  readonly element: HTMLElement;
  readonly caption: HTMLElement;

  constructor(caption: string, control: HTMLElement) {
    this.caption = html('span', {}, caption);
    this.element = html('label', {}, this.caption, control);
  }
}

/** The preview of uploaded files, and the choices on how to use them. Each choice takes effect at once. */
export class Chooser {
  readonly element: HTMLElement;
  private readonly lab: Lab;
  private readonly preview: Preview;
  private readonly sources: Source[];
  private readonly summaries: FileSummary[];
  private readonly goals: GoalChooser;
  private readonly moreInputs: MoreInputs;

  private readonly role = html('select', { name: 'role' });
  private readonly x = html('select', { name: 'x' });
  private readonly d = html('select', { name: 'd' });
  private readonly from = new NumberEntry({ name: 'from', whole: true, min: 0, placeholder: '0' });
  private readonly to = new NumberEntry({ name: 'to', whole: true, min: 1 });
  private readonly delay = new NumberEntry({ name: 'delay', whole: true, min: 0 });
  private readonly rate = new NumberEntry({ name: 'rate', min: 0, placeholder: 'unknown' });
  private readonly removeMean = html('input', { type: 'checkbox', name: 'removeMean' });
  private readonly fields = {
    role: new Field('Use it as', this.role),
    x: new Field('x is', this.x),
    d: new Field('d is', this.d),
    from: new Field('From sample', this.from.element),
    to: new Field('To', this.to.element),
    delay: new Field('Delay', this.delay.element),
    rate: new Field('Rate, Hz', this.rate.element),
    removeMean: new Field('Remove the mean', this.removeMean),
  };

  private readonly notes = html('p', { class: 'reading' });
  private readonly error = html('p', { class: 'fault', role: 'alert' });
  private applied: Applied | undefined;

  constructor(lab: Lab, uploads: Upload[], preview: Preview) {
    this.lab = lab;
    this.preview = preview;
    this.sources = sourcesOf(uploads, preview);
    this.moreInputs = new MoreInputs(() => this.options(undefined));
    this.role.append(...Object.entries(ROLES).map(([value, { label }]) => html('option', { value }, label)));
    this.x.append(html('option', { value: '', hidden: true }, 'choose…'), ...this.options(preview.pair?.x));
    this.d.append(html('option', { value: '' }, 'none'), ...this.options(preview.pair?.d));
    // The boxes are too narrow for their reasons, which go in the line for errors.
    for (const entry of [this.from, this.to, this.delay, this.rate]) entry.reasonElement.remove();

    const choices = html('div', { class: 'choices' }, ...Object.values(this.fields).map(({ element }) => element));
    this.fields.x.element.after(this.moreInputs.element);
    choices.addEventListener('change', () => this.apply());
    this.summaries = preview.files.map(
      (file, i) =>
        new FileSummary(uploads[i]?.name ?? '', file, {
          onColumn: (signal, column) => this.pickColumn(signal, { file: i, column }),
          onFirstSample: (sample) => this.startFrom(sample),
        }),
    );
    const summaries = this.summaries.map(({ element }) => element);
    this.goals = new GoalChooser(lab, () => this.showChosenSettings());
    this.element = html('div', {}, this.goals.element, ...summaries, this.error, this.notes, choices);
    this.from.replace(Math.max(...preview.files.map(({ firstSample }) => firstSample)) || undefined);
    // A sound states its rate, but that of a table is worked out, and may be corrected.
    this.rate.replace(preview.files.find(({ noun, rate }) => noun === 'column' && rate > 0)?.rate);
  }

  /** Sets the controls to clips of these files. Nothing takes effect until `apply`, or a change by the user. */
  show({ role, x, moreInputs = [], d, delay, removeMean }: Placement): void {
    this.role.value = role;
    this.x.value = this.optionOf(x);
    this.moreInputs.show(moreInputs.map((clip) => this.optionOf(clip)));
    this.d.value = d ? this.optionOf(d) : '';
    this.from.replace(x.from);
    this.to.replace(x.to);
    if (x.rate) this.rate.replace(x.rate);
    this.delay.replace(delay);
    this.removeMean.checked = Boolean(removeMean);
    const { store, frame } = this.lab;
    const before = { state: store.state, hadSound: Boolean(frame?.sound) };
    this.applied = { role: this.chosenRole, notes: [], generation: store.generation, before, isRestored: true };
    this.refresh(false);
  }

  /** Puts the choices into the experiment. */
  apply(): void {
    this.refresh(true);
  }

  /** Whether the experiment on the page is still the one that these choices made. */
  get isCurrent(): boolean {
    return this.applied?.generation === this.lab.store.generation;
  }

  private showChosenSettings(): void {
    const [placement] = placementsIn(this.lab.store.state.experiment);
    if (placement) this.show(placement);
  }

  private options(chosen: ColumnIndex | undefined): HTMLElement[] {
    return this.sources.map(({ index, upload, file }, value) => {
      const prefix = this.preview.files.length > 1 ? `${upload.name}, ` : '';
      return html('option', { value, selected: sameJson(index, chosen) }, prefix + columnName(file, index.column));
    });
  }

  private chosenIn(menu: HTMLSelectElement): Source | undefined {
    return menu.value === '' ? undefined : this.sources[Number(menu.value)];
  }

  private get chosenRole(): Role {
    return ROLES[this.role.value as keyof typeof ROLES];
  }

  /** A clip that names no column has the first signal. */
  private optionOf(clip: Clip): string {
    const isMeant = ({ upload, index, column }: Source): boolean =>
      upload.id === clip.recording && (clip.column ? index.column === clip.column - 1 : column.signal);
    const option = this.sources.findIndex(isMeant);
    return option < 0 ? '' : String(option);
  }

  /** Picking the column of the other signal swaps the two, and picking d again clears it. */
  private pickColumn(signal: SignalName, index: ColumnIndex): void {
    const menu = this[signal];
    const other = signal === 'x' ? this.d : this.x;
    const option = String(this.sources.findIndex((source) => sameJson(source.index, index)));
    if (other.value === option) other.value = menu.value;
    menu.value = signal === 'd' && menu.value === option ? '' : option;
    this.apply();
  }

  private startFrom(sample: number): void {
    this.from.replace(sample || undefined);
    this.apply();
  }

  /** Brings the marks, notes and errors up to date with the controls, and the experiment too if it is to change. */
  private refresh(changesExperiment: boolean): void {
    const role = this.chosenRole;
    const x = this.chosenIn(this.x);
    const d = role === ROLES.recorded ? this.chosenIn(this.d) : undefined;
    this.moreInputs.offer(d !== undefined && this.sources.length > 2);
    const more = this.moreInputs.chosen.flatMap((option) => this.sources[option] ?? []);
    const used = [x, ...more, d].filter((source) => source !== undefined);
    const length = Math.min(...used.map(({ column }) => column.samples));
    const lengthsDiffer = used.some(({ column }) => column.samples !== length);
    const from = this.from.value ?? 0;
    const isTooLong = role.isResponse === true && length - from > LONGEST_RESPONSE;
    const cutAt = isTooLong ? from + LONGEST_RESPONSE : undefined;

    this.showFields(role, x);
    this.setRanges(length, cutAt ?? length, d !== undefined);
    this.markTaken(role, x, more, d, from);
    const to = this.to.value ?? cutAt ?? (lengthsDiffer ? length : undefined);
    const error = x ? this.errorIn(x, used, to ?? length) : this.whyNoChoice();
    setText(this.error, error);
    if (x && !error && changesExperiment) {
      this.use({
        role,
        x: this.clipOf(x, to),
        moreInputs: more.map((source) => this.clipOf(source, to)),
        d: d && this.clipOf(d, to),
        delay: this.delay.value,
        removeMean: this.removeMean.checked || undefined,
        samples: (to ?? length) - from,
        power: x.column.power,
        isSound: x.file.noun === 'channel',
      });
    }

    const isReady = x && !error && role === ROLES.recorded && more.length === 0;
    this.goals.offer(isReady ? { x: this.clipOf(x, to), d: d && this.clipOf(d, to) } : undefined);

    const notes = [...this.notesOnFiles(role, used)];
    if (x && d && lengthsDiffer && to === length) notes.push(cutNote(x, d, used));
    if (isTooLong && to === cutAt)
      notes.push(`A response has at most ${LONGEST_RESPONSE} taps, so the rest is left out.`);
    setText(this.notes, [...notes, ...(this.applied?.notes ?? [])].join(' '));
  }

  private markTaken(role: Role, x: Source | undefined, more: Source[], d: Source | undefined, from: number): void {
    const takesD = role === ROLES.recorded && this.sources.length > 1;
    for (const [file, summary] of this.summaries.entries()) {
      const columnOf = (source?: Source): number | undefined =>
        source?.index.file === file ? source.index.column : undefined;
      summary.mark({ x: columnOf(x), moreInputs: more.map(columnOf), d: columnOf(d), from, takesD });
    }
  }

  private showFields(role: Role, x: Source | undefined): void {
    const { fields } = this;
    const isRecorded = role === ROLES.recorded;
    setText(fields.x.caption, isRecorded ? 'x is' : 'Signal');
    fields.d.element.hidden = !isRecorded || this.sources.length === 1;
    fields.delay.element.hidden = !isRecorded;
    fields.rate.element.hidden = x?.file.noun === 'channel';
    fields.removeMean.element.hidden = role.isResponse === true;
  }

  private setRanges(length: number, usualEnd: number, hasD: boolean): void {
    this.to.rules.max = length;
    this.to.input.placeholder = Number.isFinite(usualEnd) ? String(usualEnd) : '';
    this.from.rules.max = (this.to.value ?? length) - 1;
    // With no d, x is predicted, and that needs a delay of at least one sample.
    this.delay.rules.min = hasD ? undefined : 1;
    this.delay.input.placeholder = hasD ? '0' : '1';
    this.delay.input.title = hasD
      ? 'Samples by which to delay d, or x if negative'
      : 'How many samples ahead to predict';
  }

  /** The server's message may start with a file's name, so it is left in its own letter case. */
  private whyNoChoice(): string {
    return this.preview.pairError ? `${this.preview.pairError}.` : 'Choose x.';
  }

  /** Says why the choices cannot take effect, or returns ''. */
  private errorIn(x: Source, used: Source[], end: number): string {
    const unreadable = used.find(({ column }) => column.error && column.errorAt < end);
    if (unreadable) {
      const { error, errorAt } = unreadable.column;
      const wayOn = errorAt > (this.from.value ?? 0) + 1 ? ` To use the samples before it, set To to ${errorAt}.` : '';
      return `${unreadable.upload.name}: ${error}.${wayOn}`;
    }
    const { rateError } = this.preview;
    const ratesDiffer = rateError && used.some(({ file }) => file !== x.file);
    return this.markTypedNumbers() || (ratesDiffer ? asSentence(rateError) : '');
  }

  /** Marks each box whose number cannot be used, and returns the reasons. One box's range may depend on another. */
  private markTypedNumbers(): string {
    const reasons: string[] = [];
    for (const name of ['from', 'to', 'delay', 'rate'] as const) {
      const { element, caption } = this.fields[name];
      const reason = element.hidden ? undefined : this[name].reading.reason;
      assign(this[name].input, { 'aria-invalid': reason && 'true', 'aria-describedby': undefined });
      if (reason) reasons.push(`${caption.textContent}: ${reason}`);
    }
    return reasons.join(' ');
  }

  /** The server's notes on its own choice of x and d hold only while that is the choice. */
  private notesOnFiles(role: Role, used: Source[]): string[] {
    const { pair, files } = this.preview;
    const usual = [pair?.x, pair?.d].filter((index) => index !== undefined);
    const isUsualChoice =
      role === ROLES.recorded &&
      sameJson(
        used.map(({ index }) => index),
        usual,
      );
    if (isUsualChoice) return pair?.notes ?? [];
    const warnings = used.flatMap(({ column }) => column.warning || []);
    return [...files.flatMap((file) => file.notes ?? []), ...warnings];
  }

  private clipOf({ upload, index }: Source, to: number | undefined): Clip {
    return {
      recording: upload.id,
      name: upload.name,
      column: index.column + 1,
      from: this.from.value,
      to,
      rate: this.rate.value || undefined,
    };
  }

  /** A new role starts again from the state before the files came. Other choices keep what was changed since. */
  private use(usage: Usage): void {
    const { store, frame } = this.lab;
    const last = this.isCurrent ? this.applied : undefined;
    const before = last?.before ?? { state: store.state, hadSound: Boolean(frame?.sound) };
    const hasSameRole = last?.role === usage.role;
    const state = structuredClone(hasSameRole ? store.state : before.state);
    const notes = hasSameRole ? last.notes : adaptToRole(state, usage, before.hadSound);
    placeSignals(state, usage);
    store.replace(state, last && !last.isRestored ? 'amend' : 'step');
    this.applied = { role: usage.role, notes, generation: store.generation, before };
  }
}

function cutNote(x: Source, d: Source, used: Source[]): string {
  if (used.length > 2) return 'The signals differ in length, so all are cut to the shortest.';
  return `x has ${x.column.samples} samples and d has ${d.column.samples}, so both are cut to the shorter.`;
}

function sourcesOf(uploads: Upload[], preview: Preview): Source[] {
  return uploads.flatMap((upload, fileIndex) => {
    const file = preview.files[fileIndex];
    if (!file) return [];
    return file.columns.map((column, i) => ({ index: { file: fileIndex, column: i }, upload, file, column }));
  });
}
