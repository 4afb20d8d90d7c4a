import { debounce } from '../ui/debounce.ts';

/** Text is updated at one frame in this many, which is still faster than anyone reads. */
const FRAMES_PER_TURN = 12;
/** A single change takes two frames: one for the control, and one for its result. Neither is put off. */
const FRAMES_OF_ONE_CHANGE = 2;
/** A drag that rests for this long has paused, and the text catches up. */
const PAUSE_MS = 100;

/**
 * During a drag, the charts follow every frame, and the rest of the page only as fast as it can be read. Laying out
 * and painting text would otherwise take as long as drawing the curves.
 */
export class ReadingPace {
  private readonly awaitPause: () => void;
  private framesSincePause = 0;
  private isBehind = false;

  /** Repaint is called at a pause, if the last frame left the text behind. */
  constructor(repaint: () => void) {
    this.awaitPause = debounce(PAUSE_MS, () => {
      this.framesSincePause = 0;
      if (this.isBehind) repaint();
    });
  }

  /** Counts a frame of a drag, and reports whether the text is to be updated in it. */
  takeTurn(): boolean {
    const frame = ++this.framesSincePause;
    this.isBehind = frame > FRAMES_OF_ONE_CHANGE && frame % FRAMES_PER_TURN !== 0;
    this.awaitPause();
    return !this.isBehind;
  }
}
