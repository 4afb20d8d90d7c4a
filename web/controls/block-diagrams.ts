// The block diagram of each scenario. The drawing is 270 × 104. The desired signal runs along y = 26, and the filter's
// input and output along y = 70.

import type { Scenario } from '../net/protocol.gen.ts';
import { svg } from '../ui/dom.ts';

type Drawing = SVGElement[];

/** Draws an arrow through some points, written as in SVG: "x,y x,y". */
function arrow(points: string, style = 'wire'): Drawing {
  const [fromX = 0, fromY = 0, x = 0, y = 0] = points.split(/[ ,]/).slice(-4).map(Number);
  const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${degrees})`;
  return [
    svg('polyline', { class: style, points }),
    svg('path', { class: `head ${style}`, d: 'M0 0l-6 -2.6v5.2z', transform }),
  ];
}

const text = (x: number, y: number, words: string): SVGElement => svg('text', { x, y }, words);
const smallText = (x: number, y: number, words: string): SVGElement => svg('text', { x, y, class: 'small' }, words);
const symbol = (x: number, y: number, letter: string): SVGElement => svg('text', { x, y, class: 'symbol' }, letter);

/** Draws a labelled box, whose left side is centred on (x, y). */
function box(x: number, y: number, width: number, words: string, style = 'box'): Drawing {
  return [svg('rect', { class: style, x, y: y - 12, width, height: 24, rx: 4 }), text(x + width / 2, y + 4, words)];
}

function adder(x: number, y: number): Drawing {
  return [svg('circle', { class: 'box', cx: x, cy: y, r: 7 }), text(x, y + 4, '+')];
}

/** Draws the filter, the subtraction, and the error that is fed back. */
function adaptiveFilter(name: string): Drawing {
  return [
    ...arrow('250,70 250,97 148,97 148,83', 'feedback'),
    ...box(108, 70, 80, name, 'box adaptive'),
    symbol(198, 63, 'y'),
    ...subtraction(188),
  ];
}

/** Draws an output that is taken from d, to leave e. */
function subtraction(fromX: number): Drawing {
  return [
    ...arrow(`${fromX},70 215,70`),
    ...adder(222, 70),
    ...arrow('229,70 268,70'),
    text(210, 83, '−'),
    symbol(231, 53, 'd'),
    symbol(254, 63, 'e'),
  ];
}

/** Draws the desired signal on its way to the subtraction. */
function desiredSignal(fromX: number): Drawing {
  return arrow(`${fromX},26 222,26 222,63`);
}

/** Draws an input that also passes through a system, whose output has something added to make d. */
function throughSystem(system: string, added: string): Drawing {
  return [
    symbol(10, 63, 'x'),
    ...arrow('4,70 108,70'),
    ...arrow('40,70 40,26 66,26'),
    ...systemWithAdder(system, added),
  ];
}

/** Draws a system whose output has something added to make d. */
function systemWithAdder(system: string, added: string): Drawing {
  return [
    ...box(66, 26, 86, system),
    ...arrow('152,26 177,26'),
    ...arrow('184,2 184,19'),
    smallText(208, 11, added),
    ...adder(184, 26),
    ...desiredSignal(191),
  ];
}

/** Draws a signal that is d, and that is delayed to make x. */
function throughDelay(): Drawing {
  return [
    text(22, 19, 'signal'),
    ...desiredSignal(4),
    ...arrow('18,26 18,70 34,70'),
    ...box(34, 70, 48, 'delay'),
    ...arrow('82,70 108,70'),
    symbol(93, 63, 'x'),
  ];
}

/** Draws symbols that are delayed to make d, and that pass through a noisy channel to make x. */
function throughChannel(): Drawing {
  return [
    text(28, 19, 'symbols'),
    ...arrow('4,26 120,26'),
    ...box(120, 26, 56, 'delay'),
    ...desiredSignal(176),
    ...arrow('8,26 8,70 20,70'),
    ...box(20, 70, 54, 'channel'),
    svg('polyline', { class: 'wire', points: '74,70 82,70' }),
    ...adder(88, 70),
    ...arrow('88,47 88,63'),
    smallText(88, 44, 'noise'),
    ...arrow('95,70 108,70'),
  ];
}

/** Draws one box, with some lines of text, that gives both x and d. */
function fromSource(...lines: string[]): Drawing {
  const lineHeight = 14;
  const firstY = 52 - (lineHeight * (lines.length - 1)) / 2;
  return [
    svg('rect', { class: 'box', x: 4, y: 14, width: 72, height: 68, rx: 4 }),
    ...lines.map((line, i) => text(40, firstY + lineHeight * i, line)),
    ...desiredSignal(76),
    ...arrow('76,70 108,70'),
    symbol(90, 63, 'x'),
  ];
}

/** Draws a recording that is d, and the lab's own tones as x. */
function fromTones(): Drawing {
  return [
    ...box(4, 26, 76, 'recording'),
    ...desiredSignal(80),
    ...box(4, 70, 76, 'tones'),
    ...arrow('80,70 108,70'),
    symbol(92, 63, 'x'),
  ];
}

/** Draws interference that reaches d along one path, and x along others. */
function throughReferences(count: number): Drawing {
  return [
    smallText(32, 96, 'interference'),
    ...arrow('4,70 28,70'),
    ...box(28, 70, 58, count > 1 ? `${count} paths` : 'path g'),
    ...arrow('86,70 108,70'),
    symbol(95, 63, 'x'),
    ...arrow('12,70 12,26 66,26'),
    ...systemWithAdder('path h', 'signal'),
  ];
}

/** Draws a noise that reaches a microphone directly, and also through the filter and a loudspeaker. */
function noiseControl(): Drawing {
  return [
    symbol(10, 63, 'x'),
    ...arrow('4,70 66,70'),
    ...arrow('22,70 22,26 66,26'),
    ...systemWithAdder('primary path', 'signal'),
    ...box(66, 70, 52, 'filter w', 'box adaptive'),
    ...arrow('118,70 134,70'),
    symbol(124, 63, 'y'),
    ...box(134, 70, 66, 'secondary'),
    ...subtraction(200),
    ...arrow('22,70 22,93 32,93'),
    svg('rect', { class: 'box', x: 32, y: 84, width: 22, height: 18, rx: 4 }),
    symbol(43, 97, 'ŝ'),
    ...arrow('54,93 80,93 80,83', 'feedback'),
    ...arrow('250,70 250,97 104,97 104,83', 'feedback'),
  ];
}

/** Draws an array's fixed beam as d, and all that its constraints leave free as x. */
function sidelobeCanceller(): Drawing {
  return [
    text(18, 19, 'array'),
    ...arrow('4,26 76,26'),
    ...box(76, 26, 112, 'fixed beam, gain 1'),
    ...desiredSignal(188),
    ...arrow('12,26 12,70 26,70'),
    ...box(26, 70, 60, 'blocking'),
    ...arrow('86,70 108,70'),
    symbol(95, 63, 'x'),
    ...adaptiveFilter('weights w'),
    smallText(202, 94, 'e is the output'),
  ];
}

function descent(): Drawing {
  return [
    ...box(20, 40, 92, 'surface J(w)'),
    ...arrow('112,40 164,40'),
    text(137, 33, 'slope'),
    ...box(164, 40, 86, 'one step', 'box adaptive'),
    ...arrow('207,52 207,80 66,80 66,53', 'feedback'),
    symbol(137, 75, 'w'),
  ];
}

/** A new scenario needs an entry here. Both the type checker and a test insist on it. */
export const BLOCK_DIAGRAMS: Record<Scenario['kind'], (scenario: Scenario) => Drawing> = {
  identify: () => [...throughSystem('unknown plant', 'noise'), ...adaptiveFilter('filter w')],
  quadratic: () => [...fromSource('vectors with', 'this R and p'), ...adaptiveFilter('filter w')],
  predict: () => [...throughDelay(), ...adaptiveFilter('predictor w')],
  equalise: () => [...throughChannel(), ...adaptiveFilter('equaliser w')],
  cancel: (scenario) => {
    const references = 'references' in scenario ? (scenario.references?.length ?? 0) : 0;
    const direct = [...throughSystem('path', 'signal'), smallText(42, 85, 'interference')];
    return [
      ...(references > 0 ? throughReferences(references) : direct),
      ...adaptiveFilter('filter w'),
      smallText(204, 94, 'e is cleaned'),
    ];
  },
  anc: noiseControl,
  mvdr: sidelobeCanceller,
  beamform: () => [
    ...fromSource('waves on', 'a line array'),
    smallText(146, 19, 'the wanted source'),
    ...adaptiveFilter('weights w'),
  ],
  landscape: descent,
  recorded: (scenario) => {
    if ('tones' in scenario && scenario.tones?.length) return [...fromTones(), ...adaptiveFilter('filter w')];
    const inputs = 1 + ('moreInputs' in scenario ? (scenario.moreInputs?.length ?? 0) : 0);
    if (inputs > 1) return [...fromSource('recording', `${inputs} inputs`), ...adaptiveFilter('filter w')];
    const hasDesired = 'd' in scenario && Boolean(scenario.d);
    return [...(hasDesired ? fromSource('recording') : throughDelay()), ...adaptiveFilter('filter w')];
  },
};
