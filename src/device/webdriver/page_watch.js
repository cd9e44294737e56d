// Runs before a page's own scripts, and notes what cannot be seen afterwards:
// listeners, closed shadow roots, open requests, short timers and errors.

(() => {
  if (window.screenproofWatch) return;
  const watch = window.screenproofWatch = {
    tappable: new WeakSet(),
    shadows: new WeakMap(),
    timers: new Set(),
    requests: 0,
    errors: [],
    leaving: false,
    later: window.setTimeout.bind(window),
  };
  const wrap = (owner, name, around) => {
    owner[name] = new Proxy(owner[name], {
      apply: (real, self, words) =>
          around(words, self, () => Reflect.apply(real, self, words)),
    });
  };

  addEventListener('beforeunload', () => watch.leaving = true);
  addEventListener('error', (event) => watch.errors.push(event.message));
  wrap(EventTarget.prototype, 'addEventListener', ([type], self, call) => {
    if (self && /^(click|mouse(down|up)|pointerup|touchend)$/.test(type))
      watch.tappable.add(self);
    return call();
  });
  wrap(Element.prototype, 'attachShadow', (words, self, call) => {
    watch.shadows.set(self, call());
    return watch.shadows.get(self);
  });
  wrap(window, 'fetch', (words, self, call) => {
    watch.requests++;
    return call().finally(() => watch.requests--);
  });
  wrap(XMLHttpRequest.prototype, 'send', (words, self, call) => {
    call();
    if (self.readyState === XMLHttpRequest.DONE) return;
    watch.requests++;
    self.addEventListener('loadend', () => watch.requests--, {once: true});
  });

  // A timer that a timer sets is a clock, and not a reaction to the user.
  let inTimer = false;
  wrap(window, 'setTimeout', (words, self, call) => {
    const [task, delay = 0] = words;
    if (typeof task !== 'function') return call();
    words[0] = function(...passed) {
      watch.timers.delete(id);
      inTimer = true;
      try {
        return task.apply(this, passed);
      } finally {
        inTimer = false;
      }
    };
    const id = call();
    if (delay <= 500 && !inTimer) watch.timers.add(id);
    return id;
  });
  wrap(window, 'clearTimeout', ([id], self, call) => {
    watch.timers.delete(id);
    return call();
  });

  // WebDriver gives only a dialog's text, so that also carries its kind and its
  // default answer, each after an invisible separator.
  for (const kind of ['alert', 'confirm', 'prompt']) {
    wrap(window, kind, (words, self, call) => {
      words[0] = [words[0] ?? '', kind, words[1] ?? ''].join('\u2063');
      return call();
    });
  }

  // There is one tab, so a link opens in it.
  addEventListener('click', (event) => event.composedPath().find(
      (at) => at.matches?.('a[target=_blank]'))?.removeAttribute('target'), true);

  // The browser's own list of options is outside the page, so a sheet stands in
  // for it, as on a phone.
  const selectOf = (event) => event.composedPath().find(
      (at) => at.matches?.('select:not([multiple], [size], :disabled)'));
  addEventListener('mousedown', (event) => {
    if (selectOf(event)) event.preventDefault();
  }, true);
  addEventListener('click', (event) => {
    // The browser's own calendar is outside the page too. The field is typed into.
    if (event.composedPath()[0].matches?.('input:is([type^=date], [type=time], [type=month], [type=week])'))
      event.preventDefault();
    const select = selectOf(event);
    if (!select) return;
    const sheet = document.body.appendChild(document.createElement('dialog'));
    sheet.style.cssText = 'margin: auto; max-height: 70%; overflow: auto';
    sheet.onclose = () => sheet.remove();
    for (const option of select.options) {
      const row = sheet.appendChild(document.createElement('button'));
      row.style.cssText = 'all: unset; display: block; padding: 12px';
      row.textContent = option.label;
      row.disabled = option.disabled;
      row.onclick = () => {
        sheet.remove();
        option.selected = true;
        for (const type of ['input', 'change'])
          select.dispatchEvent(new Event(type, {bubbles: true}));
      };
    }
    sheet.showModal();
  }, true);
})();
