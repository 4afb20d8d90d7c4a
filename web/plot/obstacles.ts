// Records where a chart has something drawn, so that its labels can go elsewhere.

import type { Area, Point } from '../ui/scale.ts';

/** A box, by its centre, half its width and half its height. */
export interface Box {
  centre: Point;
  w: number;
  h: number;
}

export interface Dots {
  centres: Point[];
  radius: number;
}

/** The side of a cell, in ems. */
const CELL = 0.25;

/** A grid over a chart's frame, whose cells are either taken or free. */
export class Obstacles {
  private readonly area: Area;
  private readonly side: number;
  private readonly columns: number;
  private readonly cells: Uint8Array;

  /** It starts as a copy of other obstacles in the same frame, if there are any. */
  constructor(area: Area, others?: Obstacles) {
    this.area = area;
    this.side = CELL * area.em;
    this.columns = this.columnAt(area.right) + 1;
    this.cells = others?.cells.slice() ?? new Uint8Array(this.columns * (this.rowAt(area.bottom) + 1));
  }

  addLine(line: Point[]): void {
    for (let i = 1; i < line.length; i++) this.addSegment(line[i - 1] as Point, line[i] as Point);
  }

  addDots({ centres, radius }: Dots): void {
    for (const centre of centres) {
      this.eachRow({ centre, w: radius, h: radius }, (first, end) => this.cells.fill(1, first, end));
    }
  }

  /** Returns the share of a box that is taken. */
  shareOf(box: Box): number {
    let taken = 0;
    let count = 0;
    this.eachRow(box, (first, end) => {
      for (let i = first; i < end; i++) taken += this.cells[i] as number;
      count += end - first;
    });
    return taken / count;
  }

  private columnAt(x: number): number {
    const { left, right } = this.area;
    return Math.floor((Math.min(right, Math.max(left, x)) - left) / this.side);
  }

  private rowAt(y: number): number {
    const { top, bottom } = this.area;
    return Math.floor((Math.min(bottom, Math.max(top, y)) - top) / this.side);
  }

  private addSegment(from: Point, to: Point): void {
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), 1) / this.side);
    for (let step = 0; step <= steps; step++) {
      const share = step / steps;
      this.cells[this.rowAt(from[1] + share * dy) * this.columns + this.columnAt(from[0] + share * dx)] = 1;
    }
  }

  /** Gives the range of indices of each row of cells that a box touches. */
  private eachRow({ centre: [x, y], w, h }: Box, visit: (first: number, end: number) => void): void {
    const first = this.columnAt(x - w);
    const end = this.columnAt(x + w) + 1;
    const lastRow = this.rowAt(y + h);
    for (let row = this.rowAt(y - h); row <= lastRow; row++)
      visit(row * this.columns + first, row * this.columns + end);
  }
}
