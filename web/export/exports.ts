import { writeExperimentFile } from '../data/experiment-file.ts';
import { refusalText } from '../data/messages.ts';
import { onceBack, postTo } from '../net/http.ts';
import type { Frame } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import type { Lab, Part } from '../state/lab.ts';
import { type Attributes, button, byId, html, rebuild, setText } from '../ui/dom.ts';
import { Sheet } from '../ui/sheet.ts';
import { Checker } from './checker.ts';
import { download } from './download.ts';
import { FigureSizeControl } from './figure-size.ts';
import { pngFile, svgFile } from './image-files.ts';
import { plotImage, plotTitle } from './plot-image.ts';

function row(label: string, ...buttons: Node[]): HTMLElement {
  return html('div', { class: 'row' }, html('span', {}, label), ...buttons);
}

function section(title: string, ...rows: Node[]): HTMLElement {
  return html('section', {}, html('h3', {}, title), ...rows);
}

/** The sheet "Export". */
export class Exports implements Part {
  private readonly lab: Lab;
  private readonly sheet = new Sheet('export', 'exports', () => this.update());
  private readonly list = byId('export-list');
  private readonly errorLine = byId('export-status');
  /** Says how the last file differs from the lab's numbers, as a WAV file with a gain does. */
  private readonly noteLine = html('p', { id: 'export-note', class: 'aside', role: 'status' });
  private readonly figureSize = new FigureSizeControl();
  private readonly checker: Checker;

  constructor(lab: Lab) {
    this.lab = lab;
    this.checker = new Checker(lab, {
      signals: this.resultButton('Download x and d', 'inputs.csv', 'format=inputs'),
      statistics: this.resultButton('Download R and p', 'statistics.csv', 'format=statistics'),
    });
    lab.store.changed.listen(() => setText(this.noteLine, ''));
  }

  update(): void {
    const { hidden } = accessTo(this.lab, 'export');
    this.sheet.opener.hidden = hidden;
    if (hidden) this.sheet.close();
    if (!this.sheet.isOpen) return;
    const { frame, store } = this.lab;
    const plots = [...new Set(frame?.plots.map(({ name }) => name))];
    // A landscape has no samples, R or p, so no other program could reproduce it.
    const isReproducible = frame !== undefined && store.state.experiment.scenario.kind !== 'landscape';
    const shownFor = [plots, frame?.filters[frame.sampled]?.name, frame?.settings.complex, isReproducible];
    rebuild(this.list, shownFor, () => {
      const sections = frame ? [this.plotsSection(plots), this.numbersSection(frame)] : [];
      sections.push(this.experimentSection(isReproducible));
      if (isReproducible) sections.push(this.checker.element);
      return sections;
    });
    this.checker.update();
  }

  /** Returns a button that saves the experiment file. */
  saveButton(attributes: Attributes, label: string): HTMLButtonElement {
    return this.downloadButton(label, 'experiment.json', () => writeExperimentFile(this.lab.store.state), attributes);
  }

  private plotsSection(plots: string[]): HTMLElement {
    const imageOf = async (name: string): Promise<SVGSVGElement> =>
      plotImage(this.lab, name, this.figureSize.chosenSize());
    const rows = plots.map((name) =>
      row(
        plotTitle(name),
        this.downloadButton('SVG', `${name}.svg`, () => imageOf(name).then(svgFile)),
        this.downloadButton('PNG', `${name}.png`, () => imageOf(name).then(pngFile)),
        this.downloadButton('CSV', `${name}.csv`, () => this.fetchPlot(name, 'csv')),
        this.downloadButton('LaTeX', `${name}.tex`, () => this.fetchPlot(name, 'pgfplots')),
      ),
    );
    return section('Plots', ...rows, this.figureSize.element);
  }

  private numbersSection(frame: Frame): HTMLElement {
    const rows = [row('A summary of each filter', this.resultButton('CSV', 'summary.csv', 'format=csv&summary=1'))];
    const sampledFilter = frame.filters[frame.sampled];
    if (sampledFilter) {
      rows.push(row('x, d, y and e of the first run', this.resultButton('CSV', 'signals.csv', 'format=signals')));
    }
    if (sampledFilter && !frame.settings.complex) {
      const buttons = ['xd', 'x', 'd', 'y', 'e'].map((signals) =>
        this.resultButton([...signals].join(' and '), `${signals}.wav`, `format=wav&signals=${signals}`),
      );
      rows.push(row(`As WAV, from ${sampledFilter.name}`, ...buttons));
    }
    return section('Numbers', ...rows, this.noteLine);
  }

  private experimentSection(isReproducible: boolean): HTMLElement {
    const rows = [row('The experiment, with its recordings', this.saveButton({ id: 'save' }, 'File'))];
    if (isReproducible) {
      const python = this.resultButton('Python', 'reproduce.py', 'format=python');
      const matlab = this.resultButton('MATLAB/Octave', 'reproduce.m', 'format=matlab');
      rows.push(row('Reproduce in', python, matlab));
    }
    return section('Take it with you', ...rows);
  }

  private async fetchPlot(name: string, format: 'csv' | 'pgfplots'): Promise<Blob> {
    const { experiment, view } = this.lab.store.state;
    // Only the learning curves show pinned curves, each of which the server must run.
    const ghosts = name === 'learning' ? view.ghosts : undefined;
    const response = await postTo(`api/plot?format=${format}`, {
      experiment,
      view: { ...view, panels: [name], ghosts },
    });
    return response.blob();
  }

  /** Returns a button for one of the formats of `adaptlab run`. */
  private resultButton(label: string, fileName: string, query: string): HTMLButtonElement {
    return this.downloadButton(label, fileName, async () => {
      const { frame, store } = this.lab;
      const filterNumber = (frame?.sampled ?? -1) + 1;
      const response = await postTo(`api/run?${query}&filter=${filterNumber}`, store.state.experiment);
      const note = response.headers.get('Adaptlab-Note');
      if (note) setText(this.noteLine, `${fileName}: ${note}`);
      return response.blob();
    });
  }

  private downloadButton(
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
