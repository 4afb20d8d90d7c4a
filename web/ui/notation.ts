import { addressOfPage } from '../net/address.ts';
import { html } from './dom.ts';

/** The sections of the page of notation, with the symbols that each explains. */
const SECTIONS: Record<string, string[]> = {
  signals: ['M'],
  step: ['μ'],
  wiener: ['Jmin'],
  eigenvalues: ['χ', 'λmax', 'λmin', 'tr R'],
  limits: ['μms', '2/tr R', '2/λmax', '1/tr R', '1/λmax'],
  curves: ['τ', 'Steady MSE', 'Misadjustment'],
  relatives: ['α', 'ε', 'β', 'γ'],
};

/** Returns a link from a symbol to its explanation or, if it has none, just what is shown. */
export function explained(symbol: string, shown: Node | string = symbol): Node | string {
  const section = Object.keys(SECTIONS).find((name) => SECTIONS[name]?.includes(symbol));
  if (!section) return shown;
  const href = addressOfPage(`lessons/notation#${section}`).href;
  return html('a', { class: 'explained', href, 'aria-label': `${symbol}, explained` }, shown);
}
