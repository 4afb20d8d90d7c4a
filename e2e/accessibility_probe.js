// Checks that run in the page. Most return a list of faults.
(() => {
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const named = (element) => element.cloneNode().outerHTML.slice(0, 140);
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const CONTROLS = 'button, select, summary, input, textarea, a[href], [tabindex="0"]';

  window.access = {
    async violations(runOnly) {
      // What overflows becomes a stop for the Tab key a moment after the layout has come to rest.
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      await pause(350);
      const { violations } = await axe.run({ runOnly, resultTypes: ['violations'] });
      return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 4).map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`),
      );
    },

    /** What makes the page scroll sideways, and controls that are cut off outside any scrolling box. */
    overflow() {
      const { scrollWidth, clientWidth } = document.documentElement;
      const scrolls = (box) =>
        box && box !== document.body && (getComputedStyle(box).overflowX !== 'visible' || scrolls(box.parentElement));
      const outside = shown(scrollWidth > clientWidth ? 'body *' : CONTROLS).filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        return (left < -1 || right > clientWidth + 1) && !scrolls(element.parentElement);
      });
      return [...(scrollWidth > clientWidth ? [`${scrollWidth} px wide`] : []), ...outside.slice(0, 5).map(named)];
    },

    /** A box counts with its label. Links within text are exempt, as in WCAG. */
    smallTargets(least) {
      return shown('button, select, summary, input, nav a')
        .filter((element) => {
          const { width, height } = (element.closest('label') ?? element).getBoundingClientRect();
          return Math.min(width, height) < least - 0.5;
        })
        .map(named);
    },

    /** Describes the element with the focus, and whether it is in view with a ring round it. */
    focus() {
      const element = document.activeElement;
      const { outlineStyle, outlineWidth } = getComputedStyle(element);
      const { top, bottom } = element.getBoundingClientRect();
      const ringed = outlineStyle !== 'none' && Number.parseFloat(outlineWidth) >= 2;
      return { name: named(element), end: element === document.body, seen: ringed && bottom > 0 && top < innerHeight };
    },

    controls: () => shown(CONTROLS).filter((element) => !element.disabled).length,

    /** Starts to collect what live regions say. */
    listen() {
      window.spoken = [];
      new MutationObserver((changes) => {
        const live = '[role=status], [role=alert], [aria-live], output';
        const regions = changes.map(({ target }) => (target.closest ? target : target.parentElement)?.closest(live));
        for (const region of new Set(regions)) if (region?.textContent) window.spoken.push(region.textContent);
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
      return true;
    },

    /** Keeps timers of over 200 ms from running, until they are released. */
    holdTimers() {
      const [set, clear, held] = [setTimeout, clearTimeout, new Map()];
      let id = 0;
      window.setTimeout = (action, delay, ...rest) =>
        delay > 200 ? held.set(--id, action) && id : set(action, delay, ...rest);
      window.clearTimeout = (timer) => held.delete(timer) || clear(timer);
      window.release = () => {
        Object.assign(window, { setTimeout: set, clearTimeout: clear });
        for (const action of held.values()) action();
        return true;
      };
      return true;
    },

    releaseTimers: () => window.release(),

    /** A colour variable as red, green and blue, from 0 to 255. */
    colour(name) {
      const pen = document.createElement('canvas').getContext('2d');
      pen.fillStyle = getComputedStyle(document.documentElement).getPropertyValue(name);
      pen.fillRect(0, 0, 1, 1);
      return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
  };
})();
