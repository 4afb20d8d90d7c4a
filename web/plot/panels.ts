import { accessTo } from '../state/access.ts';
import type { Lab } from '../state/lab.ts';
import { assign, byId } from '../ui/dom.ts';
import { Cursor } from './cursor.ts';
import { Panel } from './panel.ts';
import { areSame } from './same.ts';

/** The grid of plots. */
export class Panels {
  private readonly lab: Lab;
  private readonly element: HTMLElement;
  private readonly plain: boolean;
  private readonly cursor = new Cursor();
  private readonly panels: Panel[] = [];
  /** What the panels were last drawn from. */
  private lastInputs: unknown[] = [];
  /** Whether their text and controls were drawn from that too. */
  private isWhole = false;

  /** Plain panels have a title where the lab's have a menu and tools. */
  constructor(lab: Lab, element: HTMLElement = byId('panels'), plain = false) {
    this.lab = lab;
    this.element = element;
    this.plain = plain;
    lab.pinnedCurves.loaded.listen(() => {
      this.lastInputs = [];
    });
    addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') this.cursor.dismiss();
    });
  }

  update(): void {
    this.draw('update');
  }

  /** Draws the charts alone, which is all that must keep up with a drag. */
  follow(): void {
    this.draw('follow');
  }

  private draw(how: 'update' | 'follow'): void {
    const { frame } = this.lab;
    if (!frame) return;
    // Between a slider's move and its frame there is nothing new to draw.
    const inputs = this.inputs();
    const isDrawn = areSame(inputs, this.lastInputs);
    if (isDrawn && (this.isWhole || how === 'follow')) return;
    this.lastInputs = inputs;
    this.isWhole = how === 'update';

    for (const panel of this.panels.splice(frame.plots.length)) panel.remove();
    for (const [i, plot] of frame.plots.entries()) {
      const panel = this.panels[i] ?? this.addPanel();
      panel[how](frame, plot);
    }
    assign(this.element, { 'data-count': frame.plots.length, 'data-frame': frame.id });
  }

  /** Lists everything that the panels' look depends on. */
  private inputs(): unknown[] {
    const { frame, store, playback, overlay, gestures, stale } = this.lab;
    const { view } = store.state;
    const choices = [view.ranges, view.ghosts, view.enlarged, gestures, accessTo(this.lab, 'plots')];
    return [frame, playback.step, overlay, stale, store.holdsAxes, store.inGesture, JSON.stringify(choices)];
  }

  private addPanel(): Panel {
    const panel = new Panel(this.lab, this.cursor, this.panels.length, this.plain);
    this.panels.push(panel);
    this.element.append(panel.element);
    return panel;
  }
}
