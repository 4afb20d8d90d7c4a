import type { LoadedMark } from '../net/message.ts';
import { html } from '../ui/dom.ts';
import { clamp } from '../ui/format.ts';
import type { Point } from '../ui/scale.ts';
import { type Axes, drawGround, drawPaths } from './bowl-drawing.ts';
import { Camera, type Direction } from './camera.ts';
import { haveSamePoints } from './coincident.ts';
import { type Content, visibleMarks } from './content.ts';
import { ARROWS } from './keys.ts';
import type { BowlDrawing } from './mesh.ts';
import { Press } from './press.ts';
import { ChartSize } from './size.ts';

/** An arrow key turns the bowl as a drag of this many pixels does. */
const KEY_PIXELS = 12;
const PIXELS_PER_RADIAN = { across: 120, up: 150 };

/** A new bowl, such as that of an export, is seen from where the user left the last. */
let lastDirection: Direction = { azimuth: -0.6, elevation: 0.68 };

/** The error surface in three dimensions, on a canvas, which the user can turn. */
export class BowlView {
  private readonly canvas = html('canvas', {
    tabindex: 0,
    role: 'application',
    'aria-label': 'The error surface in three dimensions. The arrow keys turn it.',
  });
  readonly element = html('div', { class: 'chart bowl' }, this.canvas);
  private readonly size = new ChartSize(this.element, () => this.redraw());
  /** The box and the surface take most of the drawing, and neither a step size nor playback changes them. */
  private readonly ground = html('canvas');
  private groundShows: { axes: string; meshes: LoadedMark[] } | undefined;
  private content: Content | undefined;
  private direction = lastDirection;

  constructor() {
    const { canvas } = this;
    let last: Point = [0, 0];
    let press: Press | undefined;
    canvas.addEventListener('pointerdown', (event) => {
      last = [event.clientX, event.clientY];
      press = new Press(last, event.pointerType === 'touch');
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener('pointermove', (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const pixel: Point = [event.clientX, event.clientY];
      press?.moveTo(pixel);
      if (press?.kind === 'drag') this.turn([pixel[0] - last[0], pixel[1] - last[1]]);
      last = pixel;
    });
    canvas.addEventListener('keydown', (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      this.turn([KEY_PIXELS * arrow[0], KEY_PIXELS * arrow[1]]);
    });
  }

  remove(): void {
    this.size.stop();
    this.element.remove();
  }

  draw(content: Content): void {
    this.content = content;
    const { x, y, z } = content.chart;
    const drawing = this.beginDrawing(this.canvas);
    if (!drawing || !x || !y || !z) return;
    const marks = visibleMarks(content);
    const isMesh = ({ kind }: LoadedMark): boolean => kind === 'mesh';
    this.updateGround({ x, y, z }, marks.filter(isMesh));
    drawing.context.drawImage(this.ground, 0, 0, this.size.width, this.size.height);
    drawPaths(
      drawing,
      { x, y, z },
      marks.filter((mark) => !isMesh(mark)),
      content.now,
    );
  }

  private updateGround(axes: Axes, meshes: LoadedMark[]): void {
    const shown = this.groundShows;
    this.groundShows = { axes: JSON.stringify(axes), meshes };
    const isSameMesh = (mesh: LoadedMark, i: number): boolean => haveSamePoints(mesh, shown?.meshes[i] as LoadedMark);
    const hasSameParts = shown?.axes === this.groundShows.axes && shown.meshes.length === meshes.length;
    if (hasSameParts && meshes.every(isSameMesh)) return;
    const drawing = this.beginDrawing(this.ground);
    if (drawing) drawGround(drawing, axes, meshes);
  }

  /** Draws everything afresh, for another size, theme or direction. */
  private redraw(): void {
    this.groundShows = undefined;
    if (this.content) this.draw(this.content);
  }

  private turn([dx, dy]: Point): void {
    this.direction = {
      azimuth: this.direction.azimuth + dx / PIXELS_PER_RADIAN.across,
      elevation: clamp(this.direction.elevation + dy / PIXELS_PER_RADIAN.up, 0, Math.PI / 2),
    };
    lastDirection = this.direction;
    this.redraw();
  }

  /** Clears a canvas and sizes it for the screen. It returns undefined while the canvas has no room. */
  private beginDrawing(canvas: HTMLCanvasElement): BowlDrawing | undefined {
    const { width, height, em, lineUnit } = this.size;
    const context = canvas.getContext('2d');
    if (!context || width === 0 || height === 0) return undefined;
    const style = getComputedStyle(this.element);
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `${em}px ${style.fontFamily}`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.lineJoin = 'round';
    const colour = (name: string): string => style.getPropertyValue(`--${name}`);
    return { context, camera: new Camera(this.direction, this.size), em, lineUnit, colour };
  }
}
