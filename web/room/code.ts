export const CODE_LENGTH = 6;

/** How often a page in a room checks that its socket is alive. */
export const HEARTBEAT_MS = 1500;

/** Codes have no O, I or L, so those were meant as digits. */
export function normalCode(typed: string): string {
  return typed.toUpperCase().replace(/[\s-]/g, '').replaceAll('O', '0').replace(/[IL]/g, '1');
}

export const spaced = (code: string): string => `${code.slice(0, 3)} ${code.slice(3, CODE_LENGTH)}`;
