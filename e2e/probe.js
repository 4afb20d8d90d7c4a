// Runs in the page, and reads it as a user would: from what is drawn, not from the program's state.
window.probe = {
  /** The vertices of a named curve, in the units that the axes' tick labels give. */
  curve(plot, name) {
    const chart = document.querySelector(`[data-plot="${plot}"] .chart`);
    const scale = (ticks, attribute) => {
      const [a, b] = [ticks[0], ticks[ticks.length - 1]].map((tick) => ({
        pixel: attribute(tick),
        value: Number(tick.textContent.replace('−', '-')),
      }));
      const unit = (b.value - a.value) / (b.pixel - a.pixel);
      return { unit: Math.abs(unit), at: (pixel) => a.value + (pixel - a.pixel) * unit };
    };
    const em = Number.parseFloat(getComputedStyle(chart).fontSize);
    const x = scale(chart.querySelectorAll('.tick.across'), (tick) => Number(tick.getAttribute('x')));
    const y = scale(chart.querySelectorAll('.tick.up'), (tick) => Number(tick.getAttribute('y')) - 0.33 * em);
    const d = chart.querySelector(`path.line[data-name="${name}"]`).getAttribute('d');
    const points = [...d.matchAll(/[ML](\S+) ([^ML]+)/g)].map((m) => [x.at(Number(m[1])), y.at(Number(m[2]))]);
    return { points, pixel: [x.unit, y.unit] };
  },

  box(selector) {
    const element = document.querySelector(selector);
    element.scrollIntoView({ block: 'nearest' });
    return element.getBoundingClientRect().toJSON();
  },

  choose(selector, value) {
    const menu = document.querySelector(selector);
    menu.value = value;
    menu.dispatchEvent(new Event('change', { bubbles: true }));
  },

  /** Times each input of a slider until the frame that shows its result has been painted. */
  delays: [],
  timeInputs() {
    let waiting = [];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
      const { type, id } = JSON.parse(text);
      if (type === 'show') for (const input of waiting) input.id ??= id;
      send.call(this, text);
    };
    addEventListener('input', (event) => waiting.push({ time: event.timeStamp }), true);
    const panels = document.querySelector('#panels');
    new MutationObserver(() => {
      const shown = waiting.filter((input) => input.id <= Number(panels.dataset.frame));
      waiting = waiting.filter((input) => !shown.includes(input));
      // A task posted from an animation frame runs once that frame is painted.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => this.delays.push(...shown.map((input) => performance.now() - input.time));
      channel.port2.postMessage(null);
    }).observe(panels, { attributeFilter: ['data-frame'] });
  },
};

window.faults = [];
addEventListener('error', (event) => window.faults.push(event.error?.stack ?? event.message));
addEventListener('unhandledrejection', (event) => window.faults.push(String(event.reason)));
addEventListener('securitypolicyviolation', (event) => window.faults.push(`blocked: ${event.blockedURI}`));
