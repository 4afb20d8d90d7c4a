// Runs in every page before the page's own script. It reads the page as a user would: from what is drawn, and not
// from the program's state.
window.probe = {
  /** The vertices of a named curve, in the units that the axes' tick labels give. */
  curve(plot, name) {
    const chart = document.querySelector(`[data-plot="${plot}"] .chart`);
    // An axis is measured between its first and last ticks.
    const scale = (ticks, pixelOf) => {
      const [first, last] = [ticks[0], ticks[ticks.length - 1]].map((tick) => ({
        pixel: pixelOf(tick),
        value: Number(tick.textContent.replace('−', '-')),
      }));
      const unit = (last.value - first.value) / (last.pixel - first.pixel);
      return { unit: Math.abs(unit), at: (pixel) => first.value + (pixel - first.pixel) * unit };
    };
    // The text of a label on the vertical axis is set a third of a line below its tick.
    const drop = 0.33 * Number.parseFloat(getComputedStyle(chart).fontSize);
    const x = scale(chart.querySelectorAll('.tick.across'), (tick) => Number(tick.getAttribute('x')));
    const y = scale(chart.querySelectorAll('.tick.up'), (tick) => Number(tick.getAttribute('y')) - drop);
    const d = chart.querySelector(`path.line[data-name="${name}"]`).getAttribute('d');
    const points = [...d.matchAll(/[ML](\S+) ([^ML]+)/g)].map((m) => [x.at(Number(m[1])), y.at(Number(m[2]))]);
    return { points, pixel: [x.unit, y.unit] };
  },

  box(selector) {
    const element = document.querySelector(selector);
    element.scrollIntoView({ block: 'nearest' });
    return element.getBoundingClientRect().toJSON();
  },

  textIn(selector) {
    return document.querySelector(selector)?.value;
  },

  /** Calls one of these methods in the page's frame, which may be on another origin. */
  inFrame(method, selector) {
    const { port1, port2 } = new MessageChannel();
    frames[0].postMessage({ method, selector }, '*', [port2]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
  },

  /** Asks the frame again and returns its last answer, for a condition that is tried until it holds. */
  pollFrame(method, selector) {
    this.inFrame(method, selector).then((answer) => {
      this.lastAnswer = answer;
    });
    return this.lastAnswer;
  },

  /** The values that a menu or a gallery offers. */
  optionsOf(selector) {
    const menu = document.querySelector(selector);
    if (!menu.matches('.opens-gallery')) return [...menu.options].map(({ value }) => value).filter(Boolean);
    menu.click();
    const gallery = document.querySelector('.gallery[open]');
    gallery.close();
    return [...gallery.querySelectorAll('.card:not([hidden])')].map(({ value }) => value);
  },

  choose(selector, value) {
    const menu = document.querySelector(selector);
    if (menu.matches('.opens-gallery')) {
      menu.click();
      document.querySelector(`.gallery[open] .card[value="${value}"]:not([hidden])`).click();
      return;
    }
    menu.value = value;
    menu.dispatchEvent(new Event('change', { bubbles: true }));
  },

  /** The milliseconds from each input of a slider until the frame that shows its result was painted. */
  delays: [],
  /** The milliseconds from each input until the first message after its request arrived. */
  arrivals: [],
  /** How many pictures have been drawn since those were first collected. */
  frames: 0,

  /** Starts to collect those delays. */
  timeInputs() {
    let waiting = [];
    const noteRequest = (carrier, type, id) => {
      if (type !== 'show') return;
      for (const input of waiting) input.id ??= id;
      const time = waiting.at(-1)?.time;
      const noteArrival = () => probe.arrivals.push(performance.now() - time);
      if (time) carrier.addEventListener('message', noteArrival, { once: true });
    };
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      const { type, id } = JSON.parse(text);
      noteRequest(this, type, id);
      send.call(this, text);
    };
    // A published page sends its requests to a worker instead.
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, transfer) {
      noteRequest(this, message.path, message.id);
      postMessage.call(this, message, transfer);
    };
    addEventListener('input', (event) => waiting.push({ time: event.timeStamp }), true);
    const panels = document.querySelector('#panels');
    new MutationObserver(() => {
      this.frames++;
      const shown = waiting.filter((input) => input.id <= Number(panels.dataset.frame));
      waiting = waiting.filter((input) => !shown.includes(input));
      // A task posted from an animation frame runs once that frame is painted.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => this.delays.push(...shown.map((input) => performance.now() - input.time));
      channel.port2.postMessage(null);
    }).observe(panels, { attributeFilter: ['data-frame'] });
  },
};

addEventListener('message', ({ data, ports: [reply] }) => reply?.postMessage(probe[data.method](data.selector)));

// A test fails if any of these has happened by its end.
window.faults = [];
addEventListener('error', (event) => window.faults.push(event.error?.stack ?? event.message));
addEventListener('unhandledrejection', (event) => window.faults.push(String(event.reason)));
addEventListener('securitypolicyviolation', (event) => window.faults.push(`blocked: ${event.blockedURI}`));
