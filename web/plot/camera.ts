// Projects a box in three dimensions onto the screen. Its base runs from −1 to 1 each way.

import type { Point } from '../ui/scale.ts';

export const BOX_HEIGHT = 1.15;

/** A point of the box: along each of the two weights, and up. */
export type BoxPoint = [a: number, b: number, up: number];

/** The direction from which the box is seen, in radians. */
export interface Direction {
  azimuth: number;
  elevation: number;
}

export class Camera {
  /** The pixels that a unit of the box takes. */
  readonly zoom: number;
  private readonly centre: Point;
  private readonly azimuth: { sin: number; cos: number };
  private readonly elevation: { sin: number; cos: number };

  constructor({ azimuth, elevation }: Direction, { width, height, em }: { width: number; height: number; em: number }) {
    this.azimuth = { sin: Math.sin(azimuth), cos: Math.cos(azimuth) };
    this.elevation = { sin: Math.sin(elevation), cos: Math.cos(elevation) };
    this.centre = [width / 2, height / 2 - 0.6 * em];
    // The base's diagonal is 2.83 long. The zoom leaves room for it at any azimuth, and for the labels.
    const unitsHigh = 2.85 * this.elevation.sin + 0.8 * BOX_HEIGHT * this.elevation.cos + 0.25;
    this.zoom = Math.min((width - 7 * em) / 2.9, (height - 3 * em) / unitsHigh);
  }

  project(point: BoxPoint): Point {
    const up = point[2];
    const right = this.rightwards(point);
    const above = this.away(point) * this.elevation.sin + (up - 0.4 * BOX_HEIGHT) * this.elevation.cos;
    return [this.centre[0] + this.zoom * right, this.centre[1] - this.zoom * above];
  }

  /** Is greater for a point that is further from the viewer. */
  depth(point: BoxPoint): number {
    return this.away(point) * this.elevation.cos - point[2] * this.elevation.sin;
  }

  /** Returns how much light, from 0 to 1, falls on a face with this unit normal. It comes from above the viewer's left. */
  lightOn(normal: BoxPoint): number {
    const facing = -0.55 * this.rightwards(normal) - 0.4 * this.away(normal) + 0.73 * normal[2];
    return (1 + facing) / 2;
  }

  private rightwards([a, b]: BoxPoint): number {
    return a * this.azimuth.cos - b * this.azimuth.sin;
  }

  /** Returns the distance along the floor, away from the viewer. */
  private away([a, b]: BoxPoint): number {
    return a * this.azimuth.sin + b * this.azimuth.cos;
  }
}
