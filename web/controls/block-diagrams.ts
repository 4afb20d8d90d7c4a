// The block diagram of each scenario.

import type { Algorithm, Scenario } from '../net/protocol.gen.ts';
import { svg } from '../ui/dom.ts';
import {
  adaptiveFilter,
  adder,
  arrow,
  box,
  type Drawing,
  desiredSignal,
  smallText,
  subtraction,
  symbol,
  text,
} from './diagram-parts.ts';
import { equaliserDiagram } from './receiver-diagrams.ts';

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
export const BLOCK_DIAGRAMS: Record<Scenario['kind'], (scenario: Scenario, filters: Algorithm[]) => Drawing> = {
  identify: () => [...throughSystem('unknown plant', 'noise'), ...adaptiveFilter('filter w')],
  quadratic: () => [...fromSource('vectors with', 'this R and p'), ...adaptiveFilter('filter w')],
  predict: () => [...throughDelay(), ...adaptiveFilter('predictor w')],
  equalise: equaliserDiagram,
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
