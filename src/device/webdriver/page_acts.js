// What the browser driver asks of a page.

Object.assign(window.screenproofWatch, {
  // Waits for up to `patience` milliseconds until the page has loaded, and has
  // no short timer, animation or new request left. Then it describes the page.
  async settle(patience, oldRequests) {
    const end = performance.now() + patience;
    const frame = () => new Promise((resolve) => {
      requestAnimationFrame(() => this.later(resolve));
      this.later(resolve, 50);
    });
    const isBusy = () => document.readyState !== 'complete' || this.timers.size > 0 ||
        this.requests > oldRequests || document.getAnimations().some(
        (animation) => animation.playState === 'running' &&
            animation.effect.getComputedTiming().endTime <= 600);
    do {
      await frame();
    } while (!this.leaving && isBusy() && performance.now() < end);
    const leaving = this.leaving;
    this.leaving = false;
    return leaving ? {leaving} : {tree: this.tree(), errors: this.errors.splice(0), ...this.window()};
  },

  // The probe of the font costs a layout.
  state() {
    const probe = document.documentElement.appendChild(document.createElement('div'));
    probe.style.cssText = 'display: none; opacity: calc(env(preferred-text-scale, 1) / 10)';
    const font = getComputedStyle(probe).opacity * 10;
    probe.remove();
    return {font, ...this.window()};
  },

  window() {
    const seen = window.visualViewport;
    return {
      width: Math.round(seen.width * seen.scale),
      height: Math.round(seen.height * seen.scale),
      zoom: seen.scale,
      ratio: devicePixelRatio,
      status: performance.getEntriesByType('navigation')[0]?.responseStatus ?? 0,
      night: matchMedia('(prefers-color-scheme: dark)').matches,
      bent: navigator.devicePosture?.type === 'folded',
      segments: window.viewport?.segments?.length ?? 1,
      language: navigator.language,
      origin: location.origin,
    };
  },

  // Scrolls the innermost thing that holds both ends of a finger's path and can
  // still move that way. All four are in CSS pixels.
  scroll(fromX, fromY, toX, toY) {
    const seen = window.visualViewport;
    const [x, y] = [fromX + seen.offsetLeft, fromY + seen.offsetTop];
    const by = {left: fromX - toX, top: fromY - toY, behavior: 'instant'};
    let at = document.elementFromPoint(x, y);
    at = (at?.shadowRoot ?? this.shadows.get(at))?.elementFromPoint(x, y) ?? at;
    if (at?.contentDocument) {
      const top = at.contentWindow.scrollY;
      at.contentWindow.scrollBy(by);
      if (at.contentWindow.scrollY !== top) return;
    }
    for (; at; at = at.assignedSlot ?? at.parentElement ?? at.parentNode?.host) {
      const before = [at.scrollLeft, at.scrollTop].join();
      const box = at.getBoundingClientRect();
      if (/auto|scroll/.test(getComputedStyle(at)[by.top ? 'overflowY' : 'overflowX']) &&
          x - by.left >= box.left && x - by.left <= box.right &&
          y - by.top >= box.top && y - by.top <= box.bottom)
        at.scrollBy(by);
      if ([at.scrollLeft, at.scrollTop].join() !== before) return;
    }
    scrollBy(by);
  },

  // Selects the focused field's text, so that typing replaces it. The browser's
  // own date and time fields take no typed text; they are set here, and then
  // the answer is true.
  prepareTyping(text) {
    let field = document.activeElement;
    for (let inner; (inner = (field.shadowRoot ?? this.shadows.get(field) ??
        field.contentDocument)?.activeElement);) field = inner;
    if (/^(date|time|datetime-local|month|week)$/.test(field.type)) {
      // React watches the element's own property.
      Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), 'value').set.call(field, text);
      for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, {bubbles: true}));
      return true;
    }
    if (field.select) {
      field.select();
    } else {
      field.ownerDocument.getSelection().selectAllChildren(field);
    }
    return false;
  },

  // As much as a page can erase by itself.
  async erase() {
    if (origin === 'null') return;
    localStorage.clear();
    sessionStorage.clear();
    for (const {name} of await indexedDB.databases()) indexedDB.deleteDatabase(name);
  },
});
