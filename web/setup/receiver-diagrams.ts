// The block diagrams of an equaliser: trained throughout, learning from its decisions, or blind.

import type { Algorithm, Scenario } from '../net/protocol.gen.ts';
import { svg } from '../ui/dom.ts';
import { FILTERS } from './blocks.ts';
import {
  adaptiveFilter,
  adder,
  arrow,
  blockBox,
  box,
  type Drawing,
  desiredSignal,
  lowBlockBox,
  smallText,
  symbol,
  text,
} from './diagram-parts.ts';

const wire = (points: string): SVGElement => svg('polyline', { class: 'wire', points });

/** Draws symbols that come in at the given height, and pass through a noisy channel to make x. */
function throughChannel(y: number): Drawing {
  return [
    blockBox('Symbols', 1, y, 52, 'symbols'),
    ...arrow(`8,${y + 12} 8,70 20,70`),
    blockBox('Channel', 20, 70, 52, 'channel'),
    wire('72,70 82,70'),
    ...adder(88, 70),
    ...arrow('88,85 88,77'),
    lowBlockBox('Noise', 69, 38, text(88, 98, 'noise')),
    ...arrow('95,70 108,70'),
  ];
}

function trainedThroughout(): Drawing {
  return [
    ...throughChannel(26),
    ...arrow('53,26 120,26'),
    blockBox('Training', 120, 26, 56, 'delay'),
    ...desiredSignal(176),
  ];
}

/** Draws a switch that takes d from the delayed symbols at first, and then from the decisions. */
function trainedThenDeciding(): Drawing {
  return [
    ...throughChannel(18),
    ...arrow('53,18 66,18'),
    blockBox('Training', 66, 18, 38, 'delay'),
    wire('104,18 112,18 112,13 212,13'),
    smallText(160, 10, 'training'),
    ...arrow('192,70 192,45'),
    ...box(156, 33, 46, 'decide'),
    wire('202,33 211,33 222,23'),
    ...arrow('222,23 222,63'),
  ];
}

/** Draws an equaliser that learns from the size of its own output. */
function blind(): Drawing {
  return [
    ...throughChannel(26),
    blockBox(FILTERS, 108, 70, 80, 'equaliser w'),
    ...arrow('188,70 218,70'),
    symbol(208, 83, 'y'),
    ...box(218, 70, 48, 'decide'),
    ...arrow('200,70 200,39'),
    ...box(170, 26, 60, 'γ − |y|²'),
    ...arrow('170,26 148,26 148,57', 'feedback'),
  ];
}

const DECISION_FEEDBACK: Algorithm['algorithm'][] = ['dfe', 'dfe-nlms', 'dfe-rls'];

export function equaliserDiagram(scenario: Scenario, filters: Algorithm[]): Drawing {
  if (filters.length > 0 && filters.every(({ algorithm }) => algorithm === 'cma')) return blind();
  const decides = 'training' in scenario && typeof scenario.training === 'number';
  const feedsBack = filters.some(({ algorithm }) => DECISION_FEEDBACK.includes(algorithm));
  const source = decides ? trainedThenDeciding() : trainedThroughout();
  if (!feedsBack) return [...source, ...adaptiveFilter('equaliser w')];
  return [...source, ...arrow('222,50 140,50 140,58'), smallText(132, 46, 'past d'), ...adaptiveFilter('DFE w, b')];
}
