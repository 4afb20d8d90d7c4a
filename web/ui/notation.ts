// What the lab's symbols and headings mean, in plain words.

import { addressOfPage } from '../net/address.ts';
import { explainingButton } from './explanation.ts';

const MISADJUSTMENT =
  'How far the steady error stays above the best possible, Jmin, as a share of Jmin. It is the price of weights that keep jittering.';

/** The meanings that hold wherever a symbol is written. The engine explains those that depend on the experiment. */
const MEANINGS: Record<string, string> = {
  μ: 'The step size, “mu”: how far the weights move at each update. A larger step learns sooner but jitters more, and one that is too large blows up.',
  χ: 'The eigenvalue spread, “chi”: λmax over λmin. At 1 the error surface is a round bowl. The larger it is, the longer and narrower the valley, and the slower LMS learns.',
  M: 'The number of taps: how many weights the filter has to learn.',
  'μ·tr R':
    'The step times the total power in the taps. More taps at a fixed μ soon diverge, so holding this lowers μ as you add taps.',
  λmax: 'The largest eigenvalue of R, the input’s correlation matrix. It is how sharply the error surface curves in its steepest direction, and it limits the step.',
  λmin: 'The smallest eigenvalue of R, the input’s correlation matrix. It is how sharply the error surface curves in its flattest direction, where descent is slowest.',
  'tr R': 'The trace of R: the power of the inputs to all the taps, added up. It is also the sum of the eigenvalues.',
  Jmin: 'The least mean squared error that any fixed weights can give with these taps. It is the bottom of the bowl, at the Wiener solution.',
  'Steady MSE':
    'The mean squared error once learning should be over: the learning curve’s average over its shaded window. Lower is better. Its ± is a percentage of that number.',
  Misadjustment: MISADJUSTMENT,
  '𝓜 theory': `The misadjustment, as theory predicts it. ${MISADJUSTMENT}`,
  '𝓜 measured': `The misadjustment in these runs. ${MISADJUSTMENT}`,
  'Settles by n':
    'How many samples learning takes. From this sample on, the learning curve stays within 1 dB of its final value, but for brief peaks.',
  τ: 'The time constant, “tau”. By theory, the slowest part of the mean weights’ error shrinks to 37% in this many samples.',
  Cost: 'How many multiplications the filter needs for each sample of real data, in its textbook form.',
  theory: 'What the mathematics predicts, without running the filter. A dash means that the lab has no prediction.',
  measured:
    'What the simulation gave. The number after ± is one standard error, which says how much of it may be chance.',
  'gap from clean': 'The mean squared difference between the filter’s cleaned output and the signal without its noise.',
  'r(0)': 'The power of the filter’s input.',
  'r(1)': 'The correlation between samples of the filter’s input that are neighbours.',
  'r(2)': 'The correlation between samples of the filter’s input that are two apart.',
};

/** The sections of the page of notation, with the symbols that each explains. */
const SECTIONS: Record<string, string[]> = {
  signals: ['M'],
  step: ['μ'],
  wiener: ['Jmin'],
  eigenvalues: ['χ', 'λmax', 'λmin', 'tr R'],
  limits: ['μms', '2/tr R', '2/λmax', '1/tr R', '1/λmax', 'μ·tr R'],
  curves: ['τ', 'Steady MSE', 'Misadjustment', '𝓜 theory', '𝓜 measured'],
  relatives: ['α', 'ε', 'β', 'γ', 'δ'],
};

export interface Wording {
  /** Takes the place of the usual meaning, unless it is empty. */
  meaning?: string;
  /** Returns more paragraphs, at the moment when they are shown. */
  details?(): string[];
  /** The section of the page of notation, for a text that is no symbol of its own. */
  section?: string;
  isBelow?: boolean;
}

/** Returns what is shown of a symbol or a heading, in a button that explains it if it has a meaning. */
export function explained(symbol: string, shown: (Node | string)[], wording: Wording = {}): (Node | string)[] {
  const meaning = wording.meaning || (Object.hasOwn(MEANINGS, symbol) && MEANINGS[symbol]);
  if (!meaning) return shown;
  const section = wording.section ?? Object.keys(SECTIONS).find((name) => SECTIONS[name]?.includes(symbol));
  const href = section && addressOfPage(`lessons/notation#${section}`).href;
  const paragraphs = (): string[] => [meaning, ...(wording.details?.() ?? [])];
  return [explainingButton(symbol, shown, { paragraphs, href, isBelow: wording.isBelow })];
}
