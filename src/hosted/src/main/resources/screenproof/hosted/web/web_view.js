// Runs before a WebView's page. It gives the page the app's interfaces and the device's clock.

(() => {
  if (window.screenproofView) return;
  const ask = window.prompt.bind(window);
  const [start, stop] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];
  const timers = new Map();
  let lastId = 0;
  let ahead = 0;

  const arm = (id, timer, delay) => {
    timer.due = performance.now() + delay;
    timer.real = start(() => {
      if (timer.interval === null) {
        timers.delete(id);
      } else {
        arm(id, timer, timer.interval);
      }
      timer.run();
    }, delay);
    timers.set(id, timer);
    return id;
  };
  const schedule = (repeats) => (task, delay, ...passed) => arm(++lastId, {
    run: () => typeof task === 'function' ? task.apply(window, passed) : (0, eval)(task),
    interval: repeats ? Number(delay) || 0 : null,
  }, Number(delay) || 0);
  window.setTimeout = schedule(false);
  window.setInterval = schedule(true);
  window.clearTimeout = window.clearInterval = (id) => {
    stop(timers.get(id)?.real);
    timers.delete(id);
  };

  const now = Date.now;
  Date.now = () => now() + ahead;
  window.Date = new Proxy(Date, {
    construct: (real, words, made) => Reflect.construct(real, words.length > 0 ? words : [real.now()], made),
  });

  window.screenproofView = {
    // The device's clock is so many milliseconds ahead of the machine's.
    setAhead(millis) {
      const skipped = millis - ahead;
      ahead = millis;
      for (const [id, timer] of skipped > 0 ? timers : []) {
        stop(timer.real);
        arm(id, timer, Math.max(0, timer.due - performance.now() - skipped));
      }
    },

    // Only a dialog makes a page wait, and its text is limited. So the call goes by a binding, and
    // the dialog waits for the result.
    expose(name, methods) {
      window[name] = Object.fromEntries(methods.map((method) => [method, (...words) => {
        window.screenproofCall(JSON.stringify({name, method, words}));
        const {value, error} = JSON.parse(ask('screenproofCall') ?? '{}');
        if (error) throw new Error(error);
        return value;
      }]));
    },
  };
})();
