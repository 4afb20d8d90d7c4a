// Colour scales, which are declared in base.css.

import { at } from '../net/message.ts';
import { clamp } from '../ui/format.ts';
import { restyled } from './theme.ts';

export type Colour = [red: number, green: number, blue: number];
/** Returns the colour for a share from 0 to 1. */
export type Ramp = (share: number) => Colour;

const ramps = new Map<string, Ramp>();
restyled.listen(() => ramps.clear());

/** Returns the same function for a name until the theme changes. */
export function rampOf(name: string): Ramp {
  const ramp = ramps.get(name) ?? readRamp(name);
  ramps.set(name, ramp);
  return ramp;
}

function readRamp(name: string): Ramp {
  const text = getComputedStyle(document.documentElement).getPropertyValue(`--ramp-${name}`);
  const stops = [...text.matchAll(/#(..)(..)(..)/g)].map(([, ...hex]) => hex.map((part) => Number.parseInt(part, 16)));
  return (share) => {
    const place = clamp(share, 0, 1) * (stops.length - 1);
    const below = stops[Math.floor(place)] ?? [];
    const above = stops[Math.ceil(place)] ?? [];
    return below.map((channel, i) => channel + (at(above, i) - channel) * (place % 1)) as Colour;
  };
}

export function cssColour(colour: Colour): string {
  return `rgb(${colour.map(Math.round).join(', ')})`;
}
