import type { Frame, Plot } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import { allows, type Lab } from '../state/lab.ts';
import type { PinnedExperiment } from '../state/pinned-curves.ts';
import { assign, button, html, iconButton, rebuild, setIcon, setText } from '../ui/dom.ts';
import { explainControl } from '../ui/explanation.ts';
import { GalleryButton } from '../ui/gallery-button.ts';
import { scroller } from '../ui/scroller.ts';
import { BowlView } from './bowl.ts';
import { Caption, captionOf } from './caption.ts';
import { ChartView } from './chart.ts';
import { type Content, visibleMarks } from './content.ts';
import type { Cursor } from './cursor.ts';
import { plotGallery, plotTitle } from './gallery.ts';
import { Options } from './options.ts';
import { tableElement } from './table-element.ts';
import { Transcript } from './transcript.ts';

const ENLARGE_ICON = 'M2 2h5v1.5H3.5V7H2zM14 14H9v-1.5h3.5V9H14z';
const RESTORE_ICON = 'M7 7H2V5.5h3.5V2H7zM9 9h5v1.5h-3.5V14H9z';

/** One panel: a choice of plot, its controls, its charts and its caption. */
export class Panel {
  readonly element: HTMLElement;
  private readonly lab: Lab;
  private readonly cursor: Cursor;
  private readonly index: number;
  private readonly chooser: GalleryButton;
  private readonly title = html('span', { class: 'title' });
  private readonly options: Options;
  private readonly pinButton = chip('Pin', 'Keeps these curves, to compare with later ones.', () =>
    this.lab.pinnedCurves.pin(),
  );
  private readonly fitButton = chip('Fit', 'Undoes zooming and panning.', () => this.fit());
  private readonly enlargeButton = iconButton('Enlarge', ENLARGE_ICON, () => this.toggleEnlarged());
  private readonly charts = html('div', { class: 'charts' });
  private readonly table = scroller(html('div', { class: 'table' }));
  private readonly staleReason = html('span');
  private readonly staleNotice = html(
    'p',
    { class: 'stale-notice', hidden: true },
    html('b', {}, 'Out of date'),
    this.staleReason,
  );
  private readonly transcript = new Transcript();
  private readonly caption = new Caption((index) => this.lab.pinnedCurves.remove(index));
  private views: (ChartView | BowlView)[] = [];
  private plot: Plot | undefined;

  /** A plain panel has a title in place of the choice of plot, and no buttons to pin, fit or enlarge. */
  constructor(lab: Lab, cursor: Cursor, index: number, plain: boolean) {
    this.lab = lab;
    this.cursor = cursor;
    this.index = index;
    this.options = new Options(lab.store);
    this.chooser = new GalleryButton(plotGallery(), `Plot in panel ${index + 1}`, (name) => this.choosePlot(name));
    this.chooser.element.classList.add('title');
    this.charts.addEventListener('dblclick', () => this.fit());
    const { options, transcript } = this;
    const header = html('header');
    if (plain) header.append(this.title, options.element, transcript.toggle);
    else {
      const corner = html('span', { class: 'corner' }, transcript.toggle, this.enlargeButton);
      header.append(this.chooser.element, options.element, this.pinButton, this.fitButton, corner);
    }
    const body = [this.staleNotice, transcript.element, this.charts, this.table];
    this.element = html('figure', {}, header, ...body, this.caption.element);
  }

  remove(): void {
    for (const view of this.views) view.remove();
    this.element.remove();
  }

  update(frame: Frame, plot: Plot): void {
    if (!this.hasViewsFor(plot)) this.makeViews(plot);
    this.plot = plot;
    const title = plotTitle(plot.name);
    this.updateTitle(frame, plot, title);
    this.updateTools(plot);
    this.updateStaleNotice();

    this.charts.hidden = plot.table !== undefined;
    this.table.hidden = plot.table === undefined;
    rebuild(this.table, plot.table, () => (plot.table ? [tableElement(plot.table)] : []));

    const pinned = this.pinnedTo(plot);
    const contents = this.drawCharts(plot);
    this.transcript.update(title, contents, frame.filters);
    const pinnedLabels = pinned.map(({ label }) => label);
    const caption = captionOf(plot, this.lab.playback.step !== undefined);
    this.caption.update(caption, contents.flatMap(visibleMarks), frame.filters, pinnedLabels);
  }

  /** Draws only the charts, and leaves the text and the controls for the next update. */
  follow(frame: Frame, plot: Plot): void {
    if (this.hasViewsFor(plot)) this.drawCharts(plot);
    else this.update(frame, plot);
  }

  private drawCharts(plot: Plot): Content[] {
    const contents = this.contentsOf(plot, this.pinnedTo(plot));
    for (const [i, content] of contents.entries()) this.views[i]?.draw(content);
    return contents;
  }

  private pinnedTo({ name }: Plot): PinnedExperiment[] {
    return name === 'learning' ? this.lab.pinnedCurves.current() : [];
  }

  private hasViewsFor({ name, charts = [] }: Plot): boolean {
    return name === this.plot?.name && charts.length === this.views.length;
  }

  private makeViews(plot: Plot): void {
    const { name, charts = [] } = plot;
    for (const view of this.views) view.remove();
    this.views = charts.map(() => (name === 'bowl' ? new BowlView() : new ChartView(this.lab, this.cursor)));
    this.charts.append(...this.views.map((view) => view.element));
    this.charts.classList.toggle('stacked', isStacked(plot));
    this.charts.style.gridTemplateColumns = `repeat(${Math.ceil(Math.sqrt(charts.length))}, minmax(0, 1fr))`;
    this.element.dataset.plot = name;
  }

  private updateTitle(frame: Frame, plot: Plot, title: string): void {
    this.chooser.offered = frame.offered;
    this.chooser.show(plot.name, title);
    setText(this.title, title);
    assign(this.element, { 'aria-label': title });
  }

  private updateTools(plot: Plot): void {
    const { view } = this.lab.store.state;
    const access = accessTo(this.lab, 'plots');
    const isEnlarged = view.enlarged === this.index;
    this.element.classList.toggle('enlarged', isEnlarged);
    if (isEnlarged) setIcon(this.enlargeButton, 'Restore the other panels', RESTORE_ICON);
    else setIcon(this.enlargeButton, 'Enlarge', ENLARGE_ICON);
    this.pinButton.hidden = access.hidden || plot.name !== 'learning';
    this.fitButton.hidden = access.hidden || !view.ranges?.some((range) => this.hasChart(range.chart));
    // The button for the table stays free, since for some students it is the only way to read the plot.
    this.chooser.setLocked(access.locked);
    for (const tool of [this.pinButton, this.fitButton, this.enlargeButton]) {
      assign(tool, { disabled: access.locked });
    }
    this.options.update(plot.controls ?? [], access);
  }

  /** Says when the plot is of earlier settings than the controls show, and why. */
  private updateStaleNotice(): void {
    const { stale } = this.lab;
    this.element.classList.toggle('stale', stale !== undefined);
    this.staleNotice.hidden = stale === undefined;
    setText(this.staleReason, stale ?? '');
  }

  private contentsOf(plot: Plot, pinned: PinnedExperiment[]): Content[] {
    const { playback, overlay } = this.lab;
    const { charts = [] } = plot;
    const liveCharts = playback.step?.plots.find(({ name }) => name === plot.name)?.charts;
    const stacked = isStacked(plot);
    return charts.map((chart, i) => ({
      chart,
      live: liveCharts?.[i],
      now: playback.step?.n,
      pinned: pinned.flatMap(({ marks }) => marks),
      overlay: this.index === 0 && i === 0 ? overlay : undefined,
      stacked,
      labelsAcross: !stacked || i === charts.length - 1,
    }));
  }

  private hasChart(key: string): boolean {
    return this.plot?.charts?.some((chart) => chart.key === key) ?? false;
  }

  private choosePlot(chosen: string): void {
    const names = this.lab.frame?.plots.map(({ name }) => name);
    this.lab.store.change(({ view }) => {
      view.panels = names?.with(this.index, chosen);
    });
  }

  private toggleEnlarged(): void {
    this.lab.store.change(({ view }) => {
      view.enlarged = view.enlarged === this.index ? undefined : this.index;
    });
  }

  /** Undoes the zooming and panning of this panel's charts. */
  private fit(): void {
    if (!allows(this.lab, 'move')) return;
    // The button is about to vanish, and the focus would go with it.
    if (this.fitButton.matches(':focus-visible')) this.views[0]?.element.focus();
    this.lab.store.amend(({ view }) => {
      view.ranges = view.ranges?.filter((range) => !this.hasChart(range.chart));
    });
  }
}

function chip(label: string, help: string, action: () => void): HTMLElement {
  return explainControl(button({ class: 'chip' }, action, label), help);
}

function isStacked({ stacked = false, charts = [] }: Plot): boolean {
  return stacked && charts.length > 1;
}
