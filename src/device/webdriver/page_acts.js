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
    return leaving ? {leaving} : {tree: this.tree(), errors: this.errors.splice(0), ...this.state()};
  },

  state() {
    const seen = window.visualViewport;
    const probe = document.documentElement.appendChild(document.createElement('div'));
    probe.style.cssText = 'display: none; opacity: calc(env(preferred-text-scale, 1) / 10)';
    const font = getComputedStyle(probe).opacity * 10;
    probe.remove();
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
      agent: navigator.userAgent,
      origin: location.origin,
      font,
    };
  },

  // Scrolls the innermost thing at a point that can still move that way. All
  // four are in CSS pixels.
  scroll(x, y, left, top) {
    const seen = window.visualViewport;
    let at = document.elementFromPoint(x + seen.offsetLeft, y + seen.offsetTop);
    const inside = at?.shadowRoot ?? this.shadows.get(at);
    at = inside?.elementFromPoint(x + seen.offsetLeft, y + seen.offsetTop) ?? at;
    for (; at; at = at.assignedSlot ?? at.parentElement ?? at.parentNode?.host) {
      const before = [at.scrollLeft, at.scrollTop].join();
      if (/auto|scroll/.test(getComputedStyle(at)[top ? 'overflowY' : 'overflowX']))
        at.scrollBy({left, top, behavior: 'instant'});
      if ([at.scrollLeft, at.scrollTop].join() !== before) return;
    }
    scrollBy({left, top, behavior: 'instant'});
  },

  selectText() {
    let field = document.activeElement;
    for (let inner; (inner = (field.shadowRoot ?? this.shadows.get(field) ??
        field.contentDocument)?.activeElement);) field = inner;
    if (field.select) {
      field.select();
    } else {
      field.ownerDocument.getSelection().selectAllChildren(field);
    }
  },

  // As much as a page can erase by itself.
  async erase() {
    localStorage.clear();
    sessionStorage.clear();
    for (const {name} of await indexedDB.databases()) indexedDB.deleteDatabase(name);
  },
});
