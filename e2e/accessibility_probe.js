// Checks that run in the page. Most return a list of faults.
(() => {
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const describe = (element) => element.cloneNode().outerHTML.slice(0, 140);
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
      const scrolls = (box) => {
        if (!box || box === document.body) return false;
        return getComputedStyle(box).overflowX !== 'visible' || scrolls(box.parentElement);
      };
      const outside = shown(scrollWidth > clientWidth ? 'body *' : CONTROLS).filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        return (left < -1 || right > clientWidth + 1) && !scrolls(element.parentElement);
      });
      return [...(scrollWidth > clientWidth ? [`${scrollWidth} px wide`] : []), ...outside.slice(0, 5).map(describe)];
    },

    /** The controls that are too small for a finger. A box counts with its label. Links and symbols within text are exempt, as in WCAG. */
    smallTargets(least) {
      return shown('button:not(.explained), select, summary, input, nav a')
        .filter((element) => {
          const { width, height } = (element.closest('label') ?? element).getBoundingClientRect();
          return Math.min(width, height) < least - 0.5;
        })
        .map(describe);
    },

    /** Describes the element with the focus, and whether it is in view with a ring round it. */
    focus() {
      const element = document.activeElement;
      const { outlineStyle, outlineWidth } = getComputedStyle(element);
      const { top, bottom } = element.getBoundingClientRect();
      const ringed = outlineStyle !== 'none' && Number.parseFloat(outlineWidth) >= 2;
      return {
        name: describe(element),
        end: element === document.body,
        seen: ringed && bottom > 0 && top < innerHeight,
      };
    },

    /** Counts the controls that Tab should reach. */
    controls: () => shown(CONTROLS).filter((element) => !element.disabled).length,

    /** Starts to collect what live regions say. */
    listen() {
      window.spoken = [];
      new MutationObserver((changes) => {
        const live = '[role=status], [role=alert], [aria-live], output';
        const elements = changes.map(({ target }) => (target instanceof Element ? target : target.parentElement));
        for (const region of new Set(elements.map((element) => element?.closest(live)))) {
          if (region?.textContent) window.spoken.push(region.textContent);
        }
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
      return true;
    },

    /** Keeps timers of over 200 ms from running, until they are released. */
    holdTimers() {
      const real = { setTimeout, clearTimeout };
      // A held timer has a negative id, which no real one has.
      const held = new Map();
      let lastId = 0;
      window.setTimeout = (action, delay = 0, ...rest) => {
        if (delay <= 200) return real.setTimeout.call(window, action, delay, ...rest);
        held.set(--lastId, action);
        return lastId;
      };
      window.clearTimeout = (id) => {
        held.delete(id);
        real.clearTimeout.call(window, id);
      };
      window.release = () => {
        Object.assign(window, real);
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
