import { refusalText } from '../data/messages.ts';
import { onceBack, postTo } from '../net/http.ts';
import type { Lab } from '../state/lab.ts';
import { type Attributes, button, html, setText } from '../ui/dom.ts';
import type { Sheet } from '../ui/sheet.ts';
import { download } from './download.ts';

/** Makes a sheet's buttons that save files, and reports on those files in that sheet. */
export class FileButtons {
  /** Says how the last file differs from the lab's numbers, as a WAV file with a gain does. */
  readonly noteLine = html('p', { class: 'aside file-note', role: 'status' });
  private readonly lab: Lab;
  private readonly sheet: Sheet;
  private readonly errorLine: HTMLElement;

  constructor(lab: Lab, sheet: Sheet, errorLine: HTMLElement) {
    this.lab = lab;
    this.sheet = sheet;
    this.errorLine = errorLine;
    lab.store.changed.listen(() => setText(this.noteLine, ''));
  }

  /** Returns a button for one of the formats of `adaptlab run`. */
  ofResult(label: string, fileName: string, query: string): HTMLButtonElement {
    return this.ofFile(label, fileName, async () => {
      const { frame, store } = this.lab;
      const filterNumber = (frame?.sampled ?? -1) + 1;
      const response = await postTo(`api/run?${query}&filter=${filterNumber}`, store.state.experiment);
      const note = response.headers.get('Adaptlab-Note');
      if (note) setText(this.noteLine, `${fileName}: ${note}`);
      return response.blob();
    });
  }

  ofFile(
    label: string,
    fileName: string,
    makeFile: () => Promise<Blob>,
    moreAttributes: Attributes = {},
  ): HTMLButtonElement {
    const save = async (): Promise<void> => {
      setText(this.errorLine, '');
      setText(this.noteLine, '');
      element.setAttribute('aria-busy', 'true');
      try {
        download(fileName, await makeFile());
      } catch (error) {
        this.sheet.open();
        setText(this.errorLine, refusalText(`${fileName} could not be made`, error));
        onceBack(error, () => setText(this.errorLine, ''));
      }
      element.removeAttribute('aria-busy');
    };
    const attributes = { 'data-file': fileName, title: fileName, 'aria-label': `${label}, as ${fileName}` };
    const element = button({ ...attributes, ...moreAttributes }, save, label);
    return element;
  }
}
