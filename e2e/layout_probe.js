// Finds text and controls that are cut off, that overlap or that are covered, broken numbers, and sideways scrolling.
(() => {
  /** Boxes may share this many pixels, as joined buttons do, or lose them to rounding. */
  const SLACK = 1.5;
  /** This share of a line's height, above its letters and again below them, is blank. */
  const LEADING = 0.2;
  const CONTROLS = 'button, select, summary, input, textarea, [role=button], [role=slider]';
  /** A pane or a table may scroll, but these are read at a glance, and must be whole. */
  const NEVER_SCROLLS = 'p, figcaption, .equation';
  /** So must the lab's table, in a window of this width or more. */
  const WIDTH_FOR_READOUTS = 1366;
  /** Of a longer value, such as a link, a box is meant to show only a part. */
  const LONGEST_WHOLE_VALUE = 16;
  /** Geometric shapes mark values on a scale, and like the points of a plot they may coincide. */
  const NO_WRITING = /^[\s■-◿]*$/;

  const ruler = document.createElement('canvas').getContext('2d');
  const boxOf = (element) => element.getBoundingClientRect();
  const areRelated = (a, b) => a.contains(b) || b.contains(a);
  const mustBeWhole = (element) =>
    element.matches(NEVER_SCROLLS) || (element.id === 'readouts' && innerWidth >= WIDTH_FOR_READOUTS);
  const isClear = (colour) => colour === 'none' || /^rgba\(.*, 0\)$/.test(colour);

  function intersection(a, b) {
    const [left, right] = [Math.max(a.left, b.left), Math.min(a.right, b.right)];
    const [top, bottom] = [Math.max(a.top, b.top), Math.min(a.bottom, b.bottom)];
    return right - left > SLACK && bottom - top > SLACK ? new DOMRect(left, top, right - left, bottom - top) : null;
  }

  function nameOf(element) {
    const own = element.id ? `#${element.id}` : [element.localName, ...element.classList].slice(0, 3).join('.');
    const region = element.parentElement.closest('[data-plot], [id]');
    return region ? `${own} in ${region.dataset.plot ?? `#${region.id}`}` : own;
  }

  const describe = ({ element, text }) => `“${text.trim().slice(0, 40)}” (${nameOf(element)})`;

  /** Returns the box of the letters on each line of a text node. */
  function linesOf(node) {
    const range = new Range();
    range.selectNodeContents(node);
    const isUpright = Math.abs(node.parentElement.getScreenCTM?.().b) > 0.5;
    return [...range.getClientRects()].map(({ x, y, width, height }) => {
      const [dx, dy] = isUpright ? [LEADING * width, 0] : [0, LEADING * height];
      return new DOMRect(x + dx, y + dy, width - 2 * dx, height - 2 * dy);
    });
  }

  function isOpaque(element, style) {
    if (element.matches('rect, circle')) return !isClear(style.fill) && style.fillOpacity === '1';
    return element.matches('img, image') || (element instanceof HTMLElement && !isClear(style.backgroundColor));
  }

  /**
   * Returns the items, which are the lines of text, the formulae and the controls, and the covers, which hide what is
   * under them. An item's layer is the element that moves with it when something is scrolled.
   */
  function survey() {
    const items = [];
    const covers = [];
    const visit = (element, outerLayer) => {
      const style = getComputedStyle(element);
      const isForScreenReaders = style.clipPath === 'inset(50%)';
      const isDrawn = style.display === 'contents' || element.checkVisibility({ opacityProperty: true });
      if (isForScreenReaders || !isDrawn) return;
      const floats = ['fixed', 'sticky'].includes(style.position);
      const layer = floats ? element : outerLayer;
      const innerLayer = /auto|scroll/.test(style.overflow) ? element : layer;
      if (style.visibility === 'visible') {
        if (isOpaque(element, style)) covers.push({ element, box: boxOf(element) });
        if (element.matches(`${CONTROLS}, math`)) {
          const text = element.ariaLabel ?? (element.name || element.textContent);
          items.push({ element, text, layer, box: boxOf(element), parent: element.parentElement });
        }
        if (element.matches('math, select, textarea')) return;
        const isFolded = element.matches('details:not([open])');
        for (const node of isFolded || isClear(style.color) ? [] : element.childNodes) {
          if (!(node instanceof Text) || NO_WRITING.test(node.data)) continue;
          for (const box of linesOf(node))
            items.push({ element, text: node.data, layer: innerLayer, box, parent: element });
        }
      }
      for (const child of element.children) visit(child, innerLayer);
    };
    visit(document.body, document.body);
    return { items: items.filter(({ box }) => box.width > 0), covers };
  }

  /** Returns the element whose edge an item passes, with no way to scroll to the rest. */
  function cutterOf({ box, parent }) {
    const axes = [
      { overflow: 'overflowX', start: 'left', end: 'right', scrolled: 'scrollLeft' },
      { overflow: 'overflowY', start: 'top', end: 'bottom', scrolled: 'scrollTop' },
    ];
    for (const { overflow, start, end, scrolled } of axes) {
      const passes = (edges) => box[start] < edges[start] - SLACK || box[end] > edges[end] + SLACK;
      for (let outer = parent; outer; outer = outer.parentElement) {
        const style = getComputedStyle(outer);
        const isPage = outer === document.documentElement;
        const scrolls = isPage || (/auto|scroll/.test(style[overflow]) && !mustBeWhole(outer));
        if (scrolls) {
          // Nothing scrolls back past its start.
          const origin = (isPage ? 0 : boxOf(outer)[start]) - outer[scrolled];
          if (box[start] < origin - SLACK) return outer;
          break;
        }
        const encloses = style[overflow] !== 'visible' || outer.matches('button');
        if (encloses && passes(boxOf(outer))) return outer;
        if (style.position !== 'fixed') continue;
        if (passes(new DOMRect(0, 0, innerWidth, innerHeight))) return document.documentElement;
        break;
      }
    }
    return null;
  }

  /** Returns what a box or a menu shows, if that is too long for it. */
  function textTooLongFor(element) {
    const isMenu = element.matches('select');
    if (!isMenu && !(element.matches('input') && ['text', 'search', 'number'].includes(element.type))) return null;
    if (!isMenu && element.value.length > LONGEST_WHOLE_VALUE) return null;
    const text = isMenu ? (element.selectedOptions[0]?.label ?? '') : element.value || element.placeholder;
    const { fontStyle, fontWeight, fontSize, fontFamily, paddingLeft, paddingRight, appearance } =
      getComputedStyle(element);
    ruler.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
    const arrow = isMenu && appearance !== 'none' ? 16 : 0;
    const room = element.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight) - arrow;
    return ruler.measureText(text).width > room + SLACK ? text : null;
  }

  function* cutOff(items) {
    for (const item of items) {
      const cutter = cutterOf(item);
      const edge = cutter === document.documentElement ? 'the window' : cutter && nameOf(cutter);
      if (edge) yield `cut off: ${describe(item)}, by ${edge}`;
      const text = textTooLongFor(item.element);
      if (text) yield `cut off: ${describe({ ...item, text })}, by its box`;
    }
  }

  /** In a drawing, text that is in an outlined box must stay in it. */
  function* spilling(items) {
    const outlines = [...document.querySelectorAll('rect')].filter((rect) => !isClear(getComputedStyle(rect).stroke));
    for (const outline of outlines) {
      const { left, right, top, bottom } = boxOf(outline);
      for (const item of items.filter(({ element }) => element.ownerSVGElement === outline.ownerSVGElement)) {
        const [x, y] = [item.box.x + item.box.width / 2, item.box.y + item.box.height / 2];
        const isInside = x > left && x < right && y > top && y < bottom;
        const spills = item.box.left < left - SLACK || item.box.right > right + SLACK;
        if (isInside && spills) yield `cut off: ${describe(item)}, by its outline`;
      }
    }
  }

  function* overlapping(items) {
    const sorted = items.toSorted((a, b) => a.box.top - b.box.top);
    for (const [i, a] of sorted.entries()) {
      for (let j = i + 1; j < sorted.length && sorted[j].box.top < a.box.bottom; j++) {
        const b = sorted[j];
        if (a.layer !== b.layer || !intersection(a.box, b.box)) continue;
        const isPartOfControl = areRelated(a.element, b.element) && [a, b].some((one) => one.element.matches(CONTROLS));
        if (!isPartOfControl) yield `overlapping: ${describe(a)} and ${describe(b)}`;
      }
    }
  }

  /** Reports whether an item is under a cover when it has been scrolled to some part of the window. */
  function isUnder({ element, box, home }, cover, block) {
    element.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
    const now = boxOf(element);
    const moved = new DOMRect(box.x + now.x - home.x, box.y + now.y - home.y, box.width, box.height);
    const shared = intersection(moved, boxOf(cover));
    if (!shared) return false;
    const topFirst = document.elementsFromPoint(shared.x + shared.width / 2, shared.y + shared.height / 2);
    return topFirst.includes(cover) && topFirst.indexOf(cover) < topFirst.indexOf(element);
  }

  function* covered(items, covers) {
    // A fixed bar comes over other items as the page scrolls.
    const fixed = new Set(covers.filter(({ element }) => getComputedStyle(element).position === 'fixed'));
    const suspects = items.flatMap((item) =>
      covers
        .filter((cover) => fixed.has(cover) || intersection(item.box, cover.box))
        .filter((cover) => !areRelated(item.element, cover.element))
        .map((cover) => [{ ...item, home: boxOf(item.element) }, cover.element]),
    );
    if (suspects.length === 0) return;
    // The browser tells what is on top only of elements that take the pointer.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('* { pointer-events: auto !important } path { pointer-events: none !important }');
    document.adoptedStyleSheets.push(sheet);
    const places = [...document.querySelectorAll('html, body :not(svg *, math *)')].map((element) => {
      return { element, left: element.scrollLeft, top: element.scrollTop };
    });
    for (const [item, cover] of suspects) {
      // What can be scrolled out from under a bar is not covered by it.
      if (['start', 'center'].every((block) => isUnder(item, cover, block)))
        yield `covered: ${describe(item)}, by ${nameOf(cover)}`;
    }
    for (const { element, left, top } of places) element.scrollTo({ left, top, behavior: 'instant' });
    document.adoptedStyleSheets.pop();
  }

  /** A line may not end within a number such as 3.34e-5. */
  function* broken(items) {
    for (const element of new Set(items.map(({ parent }) => parent))) {
      for (const node of [...element.childNodes].filter((child) => child instanceof Text)) {
        for (const { 0: text, index } of node.data.matchAll(/[\d.]+e-\d+/g)) {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + text.length);
          const tops = new Set([...range.getClientRects()].map(({ top }) => top));
          if (tops.size > 1) yield `broken: ${describe({ element, text })}`;
        }
      }
    }
  }

  function* sideways() {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return;
    const widest = [...document.querySelectorAll('body *')].findLast((element) => {
      return Math.abs(boxOf(element).right + scrollX - scrollWidth) <= 1;
    });
    yield `sideways: the page is ${scrollWidth} px wide, because of ${widest ? nameOf(widest) : 'some text'}`;
  }

  /** Lists the faults of the page. A dialog or a sheet is meant to cover the rest, so while one is open only it counts. */
  window.layoutFaults = () => {
    const popups = [...document.querySelectorAll(':modal, .popup')];
    const scope = popups.findLast((popup) => popup.checkVisibility()) ?? document.body;
    const { items: all, covers } = survey();
    const items = all.filter(({ element }) => scope.contains(element));
    if (items.length === 0) return [`empty: there is nothing in ${nameOf(scope)}`];
    const finders = [sideways, cutOff, spilling, overlapping, covered, broken];
    return [...new Set(finders.flatMap((find) => [...find(items, covers)]))];
  };
})();
