// The block diagram of each scenario.

import type { Algorithm, Scenario } from '../net/protocol.gen.ts';
import { svg } from '../ui/dom.ts';
import { FILTERS } from './blocks.ts';
import {
  adaptiveFilter,
  adder,
  arrow,
  blockBox,
  type Drawing,
  desiredSignal,
  lowBlockBox,
  opening,
  smallText,
  subtraction,
  symbol,
  text,
} from './diagram-parts.ts';
import { equaliserDiagram } from './receiver-diagrams.ts';

/** Draws the output of a system that ends at x = 176, with another signal added to make d. */
function withAdded(block: string, words: string): Drawing {
  return [
    ...arrow('176,26 196,26'),
    ...adder(203, 26),
    blockBox(block, 227, 26, 42, words),
    ...arrow('227,26 210,26'),
    ...arrow('203,33 203,45 222,45 222,63'),
  ];
}

function identification(): Drawing {
  return [
    blockBox('Input', 1, 70, 42, 'input'),
    ...arrow('43,70 108,70'),
    symbol(82, 63, 'x'),
    ...arrow('58,70 58,26 84,26'),
    blockBox('Plant', 84, 26, 92, 'unknown plant'),
    ...withAdded('Noise', 'noise'),
    ...adaptiveFilter('filter w'),
  ];
}

/** Draws a signal that is d, and that is delayed to make x. */
function throughDelay(signalBlock: string, delayBlock: string): Drawing {
  return [
    blockBox(signalBlock, 1, 26, 60, signalBlock.toLowerCase()),
    ...desiredSignal(61),
    ...arrow('18,38 18,70 34,70'),
    blockBox(delayBlock, 34, 70, 48, 'delay'),
    ...arrow('82,70 108,70'),
    symbol(93, 63, 'x'),
  ];
}

/** Draws one box, with some lines of text, that gives both x and d. */
function fromSource(block: string, ...lines: string[]): Drawing {
  const lineHeight = 14;
  const firstY = 52 - (lineHeight * (lines.length - 1)) / 2;
  return [
    opening(block, [
      svg('rect', { class: 'box', x: 1, y: 14, width: 75, height: 68, rx: 4 }),
      ...lines.map((line, i) => text(38.5, firstY + lineHeight * i, line)),
    ]),
    ...desiredSignal(76),
    ...arrow('76,70 108,70'),
    symbol(90, 63, 'x'),
  ];
}

/** Draws a recording that is d, and the lab's own tones as x. */
function fromTones(): Drawing {
  return [
    blockBox('Recording', 4, 26, 76, 'recording'),
    ...desiredSignal(80),
    blockBox('Recording', 4, 70, 76, 'tones'),
    ...arrow('80,70 108,70'),
    symbol(92, 63, 'x'),
  ];
}

function recordedSignals(scenario: Scenario): Drawing {
  if ('tones' in scenario && scenario.tones?.length) return fromTones();
  const inputs = 1 + ('moreInputs' in scenario ? (scenario.moreInputs?.length ?? 0) : 0);
  if (inputs > 1) return fromSource('Recording', 'recording', `${inputs} inputs`);
  return 'd' in scenario && scenario.d ? fromSource('Recording', 'recording') : throughDelay('Recording', 'Recording');
}

/** Draws interference that reaches d along one path, and x through the references. */
function cancellation(scenario: Scenario): Drawing {
  const references = 'references' in scenario ? (scenario.references?.length ?? 0) : 0;
  return [
    blockBox('Interference', 1, 26, 76, 'interference'),
    ...arrow('77,26 108,26'),
    blockBox('Path', 108, 26, 68, 'path h'),
    ...withAdded('Signal', 'signal'),
    ...arrow('10,38 10,70 24,70'),
    blockBox('References', 24, 70, 62, references > 1 ? `${references} sensors` : 'reference'),
    ...arrow('86,70 108,70'),
    symbol(95, 63, 'x'),
    ...adaptiveFilter('filter w'),
    smallText(204, 94, 'e is cleaned'),
  ];
}

/** Draws a noise that reaches a microphone directly, and also through the filter and a loudspeaker. */
function noiseControl(): Drawing {
  return [
    blockBox('Noise', 1, 26, 42, 'noise'),
    ...arrow('43,26 90,26'),
    blockBox('Primary path', 90, 26, 86, 'primary path'),
    ...withAdded('Signal', 'signal'),
    ...arrow('16,38 16,70 66,70'),
    symbol(42, 63, 'x'),
    blockBox(FILTERS, 66, 70, 52, 'filter w'),
    ...arrow('118,70 134,70'),
    symbol(124, 63, 'y'),
    blockBox('Secondary path', 134, 70, 66, 'secondary'),
    ...subtraction(200),
    ...arrow('16,70 16,94 28,94'),
    lowBlockBox('Estimate', 28, 30, symbol(43, 99, 'ŝ')),
    ...arrow('58,94 80,94 80,83', 'feedback'),
    ...arrow('250,70 250,97 104,97 104,83', 'feedback'),
  ];
}

/** Draws waves that arrive with noise as x, and the first of them as d. */
function trainedArray(): Drawing {
  return [
    blockBox('Sources', 1, 26, 50, 'sources'),
    ...desiredSignal(51),
    smallText(140, 19, 'the wanted source'),
    ...arrow('26,38 26,47 70,47 70,63'),
    blockBox('Noise', 1, 70, 42, 'noise'),
    ...arrow('43,70 63,70'),
    ...adder(70, 70),
    smallText(70, 93, 'a line array'),
    ...arrow('77,70 108,70'),
    symbol(92, 63, 'x'),
    ...adaptiveFilter('weights w'),
  ];
}

/** Draws an array's fixed beam as d, and all that its constraints leave free as x. */
function sidelobeCanceller(): Drawing {
  return [
    blockBox('Sources', 1, 26, 48, 'sources'),
    ...arrow('49,26 58,26'),
    ...adder(65, 26),
    blockBox('Noise', 1, 70, 36, 'noise'),
    ...arrow('19,58 19,48 65,48 65,33'),
    ...arrow('72,26 98,26'),
    blockBox('Array', 98, 26, 110, 'fixed beam, gain 1'),
    ...desiredSignal(208),
    ...arrow('82,26 82,58'),
    blockBox('Array', 42, 70, 52, 'blocking'),
    ...arrow('94,70 108,70'),
    symbol(101, 63, 'x'),
    ...adaptiveFilter('weights w'),
    smallText(202, 94, 'e is the output'),
  ];
}

function descent(): Drawing {
  return [
    blockBox('Surface', 20, 40, 92, 'surface J(w)'),
    ...arrow('112,40 164,40'),
    text(137, 33, 'slope'),
    blockBox(FILTERS, 164, 40, 86, 'one step'),
    ...arrow('207,52 207,80 66,80 66,53', 'feedback'),
    symbol(137, 75, 'w'),
  ];
}

/** A new scenario needs an entry here. Both the type checker and a test insist on it. */
export const BLOCK_DIAGRAMS: Record<Scenario['kind'], (scenario: Scenario, filters: Algorithm[]) => Drawing> = {
  identify: identification,
  quadratic: () => [...fromSource('R and p', 'vectors with', 'this R and p'), ...adaptiveFilter('filter w')],
  predict: () => [...throughDelay('Input', 'Delay'), ...adaptiveFilter('predictor w')],
  equalise: equaliserDiagram,
  cancel: cancellation,
  anc: noiseControl,
  mvdr: sidelobeCanceller,
  beamform: trainedArray,
  landscape: descent,
  recorded: (scenario) => [...recordedSignals(scenario), ...adaptiveFilter('filter w')],
};
