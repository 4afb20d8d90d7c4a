import type { Event } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import { removeEvents } from '../state/edits.ts';
import { timeOf } from '../state/events.ts';
import { allows, type Lab, type Part } from '../state/lab.ts';
import { SPEEDS } from '../state/playback.ts';
import { isWeightsPath } from '../state/weight-events.ts';
import { assign, button, byId, html, iconButton, rebuild, setIcon, setText } from '../ui/dom.ts';
import { pretty } from '../ui/format.ts';
import { tickLabel } from '../ui/scale.ts';

const ICONS = {
  reset: 'M3 3h2v10H3zM14 3v10L6 8z',
  back: 'M10 3h2.5v10H10zM8.5 3v10L2 8z',
  play: 'M4 2.5v11L13.5 8z',
  pause: 'M3.5 3h3v10h-3zM9.5 3h3v10h-3z',
  forward: 'M3.5 3H6v10H3.5zM7.5 3v10L14 8z',
  end: 'M11 3h2v10h-2zM2 3v10l8-5z',
};

/** The elements that have their own use for the space bar. */
const USES_SPACE = 'button, select, summary, textarea, input:not([type=range])';

function describeEvent({ parameter, value }: Event): string {
  if (isWeightsPath(String(parameter))) return String(value);
  const lastName = String(parameter).split('.').at(-1) ?? '';
  const name = lastName === 'mu' ? 'μ' : lastName;
  return typeof value === 'number' ? `${name} = ${pretty(value, 3)}` : name;
}

function gap(share: number): HTMLElement {
  const element = html('span');
  element.style.flexGrow = String(share);
  return element;
}

function tick(share: number): HTMLElement {
  const element = html('span');
  element.style.left = `${100 * share}%`;
  return element;
}

/** The playback controls: the buttons, the speed, and the timeline with a mark for each event. */
export class Transport implements Part {
  private readonly lab: Lab;
  private readonly element: HTMLElement;
  private readonly playButton: HTMLButtonElement;
  private readonly buttons: HTMLButtonElement[];
  private readonly scrubber = html('input', { type: 'range', min: 0, step: 1, 'aria-label': 'Sample n' });
  private readonly eventButtons = html('div', { class: 'events' });
  private readonly eventTicks = html('div', { class: 'event-ticks' });
  private readonly position = html('span', { class: 'position' });
  private readonly speedMenu = html('select', { 'aria-label': 'Playback speed, in samples a second' });

  /** The space bar plays and pauses while the focus is within keyScope. */
  constructor(lab: Lab, element = byId('transport'), keyScope: GlobalEventHandlers = window) {
    this.lab = lab;
    this.element = element;
    const { playback } = lab;
    this.playButton = iconButton('Play', ICONS.play, () => playback.toggle());
    this.playButton.classList.add('primary');
    this.buttons = [
      iconButton('Reset to the start', ICONS.reset, () => playback.seek(0)),
      iconButton('Step back', ICONS.back, () => playback.stepBy(-1)),
      this.playButton,
      iconButton('Step forward', ICONS.forward, () => playback.stepBy(1)),
      iconButton('Show the finished run', ICONS.end, () => playback.seek(undefined)),
    ];
    const timeline = html('div', { class: 'timeline' }, this.eventButtons, this.eventTicks, this.scrubber);
    element.classList.add('transport');
    element.append(...this.buttons, timeline, this.position, this.speedMenu);

    this.scrubber.addEventListener('input', () => playback.seek(this.scrubber.valueAsNumber));
    this.speedMenu.addEventListener('change', () => {
      playback.speed = Number(this.speedMenu.value);
    });
    keyScope.addEventListener('keydown', (event) => {
      if (event.key !== ' ' || (event.target as Element).matches(USES_SPACE)) return;
      event.preventDefault();
      playback.toggle();
    });
  }

  update(): void {
    const { samples, playing, n = samples } = this.lab.playback;
    const { locked, hidden } = accessTo(this.lab, 'playback');
    this.element.hidden = hidden;
    for (const control of [...this.buttons, this.scrubber, this.speedMenu]) assign(control, { disabled: locked });

    if (playing) setIcon(this.playButton, 'Pause', ICONS.pause);
    else setIcon(this.playButton, 'Play', ICONS.play);
    assign(this.scrubber, { max: samples });
    this.scrubber.valueAsNumber = n;
    setText(this.position, `n = ${n}`);
    this.updateSpeedMenu();
    this.updateEventMarks(!locked && allows(this.lab, 'events'));
  }

  private updateSpeedMenu(): void {
    const { speed } = this.lab.playback;
    // Sound plays at a recording's own rate, which need not be one of the usual speeds.
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    rebuild(this.speedMenu, speeds, () => speeds.map((value) => html('option', { value }, `${tickLabel(value)}/s`)));
    if (this.speedMenu.value !== String(speed)) this.speedMenu.value = String(speed);
  }

  private updateEventMarks(removable: boolean): void {
    const events = this.lab.store.state.experiment.events ?? [];
    const { samples } = this.lab.playback;
    const times = [...new Set(events.map(timeOf))].sort((a, b) => a - b);
    const shareAt = (time = 0): number => Math.min(1, time / Math.max(1, samples));
    rebuild(this.eventTicks, [times, samples], () => times.map((time) => tick(shareAt(time))));
    rebuild(this.eventButtons, [events, samples, removable], () => [
      ...times.flatMap((time, i) => [
        gap(shareAt(time) - shareAt(times[i - 1])),
        this.eventButton(events, time, removable),
      ]),
      gap(1 - shareAt(times.at(-1))),
    ]);
  }

  /** Makes the button that removes all the events at one sample. */
  private eventButton(events: Event[], time: number, removable: boolean): HTMLButtonElement {
    const { store } = this.lab;
    const descriptions = events.filter((event) => timeOf(event) === time).map(describeEvent);
    const changes = [...new Set(descriptions)].join(', ');
    const label = `Remove the change at n = ${time}: ${changes}`;
    const remove = (): void => store.change((state) => removeEvents(state, (_, at) => at === time));
    // The timeline has room for the words of only one button.
    const isAlone = events.every((event) => timeOf(event) === time);
    const attributes = { class: 'event', title: label, 'aria-label': label, disabled: !removable };
    return button(attributes, remove, isAlone ? `${changes} ×` : '×');
  }
}
