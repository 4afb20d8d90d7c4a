// Which controls a link or a room has locked or hidden. It guides a student, and is no defence against one.

import type { View } from '../net/protocol.gen.ts';

/** The groups of controls that a link can name. */
export type LinkControl = NonNullable<View['hide']>[number];
/** "presets" is everything that replaces the experiment: the menu of presets, Your data, and the sentence's remedy. */
export type Control = LinkControl | 'presets';

export interface Access {
  /** The control is disabled. A hidden control is locked too, so that its keys do nothing. */
  locked: boolean;
  hidden: boolean;
}

/** What access depends on. Every Lab has this shape. */
export interface AccessSource {
  readonly store: { readonly state: { view: View } };
  /** Whether every control is locked, as it is in a locked room or during a question. */
  readonly locked?: boolean;
  /** Whether the network or the server refuses a socket, which playback and sound need. */
  readonly socketRefused?: boolean;
}

/** The setup, which links call "more", can set all of these, and so can a preset. */
const SET_BY_FORM: LinkControl[] = ['more', 'step', 'spread', 'taps', 'filters'];
const STEP_PATH = /^filters\.\d+\.(parameters\.)?mu$/;

/** Reports whether a link locks or hides anything. */
export function isRestricted({ lock, hide }: View): boolean {
  return Boolean(lock?.length || hide?.length);
}

/** Reports whether a link hides the slider of a parameter. The engine says which parameter sets the spread. */
export function isSliderHidden({ hide = [] }: View, path: string, spreadPath: string | undefined): boolean {
  if (STEP_PATH.test(path)) return hide.includes('step');
  if (path === 'taps') return hide.includes('taps');
  return path === spreadPath && hide.includes('spread');
}

/** Each control asks this when it is updated, and disables or hides itself. */
export function accessTo(lab: AccessSource, control: Control): Access {
  const { view } = lab.store.state;
  const hide: Control[] = view.hide ?? [];
  const restricted: Control[] = [...(view.lock ?? []), ...hide];
  const setsEverything = control === 'more' || control === 'presets';
  const lockedByLink = setsEverything
    ? SET_BY_FORM.some((other) => restricted.includes(other))
    : restricted.includes(control);
  const lacksSocket = control === 'playback' && lab.socketRefused === true;
  return {
    locked: lockedByLink || lacksSocket || lab.locked === true,
    hidden: control === 'presets' ? lockedByLink : hide.includes(control),
  };
}
