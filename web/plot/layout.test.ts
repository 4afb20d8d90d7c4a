import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type Area, Scale } from '../ui/scale.ts';
import { ticksAcross, ticksUp } from './layout.ts';

function areaOf(x: Scale, y: Scale): Area {
  return { x, y, left: x.pixels[0], right: x.pixels[1], bottom: y.pixels[0], top: y.pixels[1], em: 12 };
}

test('a low chart leaves out ticks whose labels would overlap', () => {
  // Ticks 2 apart are 8 pixels apart, and a wider step would leave only one.
  const scale = new Scale([-1, 4.5], [22, 0]);
  const texts = ticksUp(areaOf(scale, scale), { label: '' }).map(({ text }) => text);
  assert.deepEqual(texts, ['0', '4']);
});

test('long numbers across get room for their digits', () => {
  const scale = new Scale([0.12345671, 0.12345676], [0, 320]);
  const texts = ticksAcross(areaOf(scale, scale), { label: '' }).map(({ text }) => text);
  assert.deepEqual(texts, ['0.12345671', '0.12345673', '0.12345675']);
});

test('a narrow axis has more than two ticks', () => {
  const scale = new Scale([-2, 38], [0, 200]);
  const texts = ticksAcross(areaOf(scale, scale), { label: '' }).map(({ text }) => text);
  assert.deepEqual(texts, ['0', '10', '20', '30']);
});
