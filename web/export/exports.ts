import { writeExperimentFile } from '../data/experiment-file.ts';
import { postTo } from '../net/http.ts';
import type { Frame } from '../net/protocol.gen.ts';
import { plotTitle } from '../plot/gallery.ts';
import { accessTo } from '../state/access.ts';
import type { Lab, Part } from '../state/lab.ts';
import { type Attributes, byId, html, rebuild } from '../ui/dom.ts';
import { Sheet } from '../ui/sheet.ts';
import { FigureSizeControl } from './figure-size.ts';
import { FileButtons } from './file-buttons.ts';
import { pngFile, svgFile } from './image-files.ts';
import { plotImage } from './plot-image.ts';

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
  private readonly figureSize = new FigureSizeControl();
  private readonly buttons: FileButtons;

  constructor(lab: Lab) {
    this.lab = lab;
    this.buttons = new FileButtons(lab, this.sheet, byId('export-status'));
  }

  update(): void {
    this.sheet.setHidden(accessTo(this.lab, 'export').hidden);
    if (!this.sheet.isOpen) return;
    const { frame, store } = this.lab;
    const plots = [...new Set(frame?.plots.map(({ name }) => name))];
    // A landscape has no samples, R or p, so no other program could reproduce it.
    const isReproducible = frame !== undefined && store.state.experiment.scenario.kind !== 'landscape';
    const shownFor = [plots, frame?.filters[frame.sampled]?.name, frame?.settings.complex, isReproducible];
    rebuild(this.list, shownFor, () => {
      const sections = frame ? [this.plotsSection(plots), this.numbersSection(frame)] : [];
      sections.push(this.experimentSection(isReproducible));
      return sections;
    });
  }

  /** Returns a button that saves the experiment file. */
  saveButton(attributes: Attributes, label: string): HTMLButtonElement {
    return this.buttons.ofFile(label, 'experiment.json', () => writeExperimentFile(this.lab.store.state), attributes);
  }

  private plotsSection(plots: string[]): HTMLElement {
    const imageOf = async (name: string): Promise<SVGSVGElement> => {
      // Nobody chose the instant that playback happens to have reached. To export an instant, one pauses there.
      if (this.lab.playback.playing) this.lab.playback.seek(undefined);
      return plotImage(this.lab, name, this.figureSize.chosenSize());
    };
    const rows = plots.map((name) =>
      row(
        plotTitle(name),
        this.buttons.ofFile('SVG', `${name}.svg`, () => imageOf(name).then(svgFile)),
        this.buttons.ofFile('PNG', `${name}.png`, () => imageOf(name).then(pngFile)),
        this.buttons.ofFile('CSV', `${name}.csv`, () => this.fetchPlot(name, 'csv')),
        this.buttons.ofFile('LaTeX', `${name}.tex`, () => this.fetchPlot(name, 'pgfplots')),
      ),
    );
    return section('Plots', ...rows, this.figureSize.element);
  }

  private numbersSection(frame: Frame): HTMLElement {
    const rows = [row('A summary of each filter', this.buttons.ofResult('CSV', 'summary.csv', 'format=csv&summary=1'))];
    const sampledFilter = frame.filters[frame.sampled];
    if (sampledFilter) {
      rows.push(row('x, d, y and e of the first run', this.buttons.ofResult('CSV', 'signals.csv', 'format=signals')));
    }
    if (sampledFilter && !frame.settings.complex) {
      const buttons = ['xd', 'x', 'd', 'y', 'e'].map((signals) =>
        this.buttons.ofResult([...signals].join(' and '), `${signals}.wav`, `format=wav&signals=${signals}`),
      );
      rows.push(row(`As WAV, from ${sampledFilter.name}`, ...buttons));
    }
    return section('Numbers', ...rows, this.buttons.noteLine);
  }

  private experimentSection(isReproducible: boolean): HTMLElement {
    const rows = [row('The experiment, with its recordings', this.saveButton({ id: 'save' }, 'File'))];
    if (isReproducible) {
      const python = this.buttons.ofResult('Python', 'reproduce.py', 'format=python');
      const matlab = this.buttons.ofResult('MATLAB/Octave', 'reproduce.m', 'format=matlab');
      const pythonCurve = this.buttons.ofResult('Python', 'learning_curve.py', 'format=python-curve');
      const matlabCurve = this.buttons.ofResult('MATLAB/Octave', 'learning_curve.m', 'format=matlab-curve');
      rows.push(row('Reproduce the first run in', python, matlab));
      rows.push(row('Simulate the learning curve in', pythonCurve, matlabCurve));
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
}
