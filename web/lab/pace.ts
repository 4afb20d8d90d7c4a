/** Nobody reads words and numbers that change more often than this. */
const READING_MS = 125;

/**
 * During a drag, the plots follow every frame, and the rest of the page only as fast as it can be read. Laying out
 * and painting text would otherwise take as long as drawing the curves.
 */
export class ReadingPace {
  private readonly repaint: () => void;
  private isResting = false;
  private isBehind = false;

  /** Repaint is called when a rest ends, if an update was put off during it. */
  constructor(repaint: () => void) {
    this.repaint = repaint;
  }

  /** Reports whether the text is to be updated now. If so, a rest begins. */
  takeTurn(): boolean {
    this.isBehind = this.isResting;
    if (this.isResting) return false;
    this.isResting = true;
    setTimeout(() => {
      this.isResting = false;
      if (this.isBehind) this.repaint();
    }, READING_MS);
    return true;
  }
}
