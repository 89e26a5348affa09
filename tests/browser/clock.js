// A page's clock whose pauses can be skipped. Left alone, they take as long as they really do.
{
  const timers = new Map();
  let skipped = 0;
  let stoppedAt = null;
  const now = () => (stoppedAt ?? performance.now()) + skipped;
  const cancel = (timer) => {
    clearTimeout(timers.get(timer)?.real);
    timers.delete(timer);
  };
  const fire = (timer) => {
    const waiting = timers.get(timer);
    cancel(timer);
    waiting?.done();
  };
  const arm = (timer) => {
    const waiting = timers.get(timer);
    clearTimeout(waiting.real);
    if (stoppedAt === null) waiting.real = setTimeout(fire, waiting.due - now(), timer);
  };
  // With no GPU, a pour at full frame rate on several pages takes all of a small machine.
  globalThis.requestAnimationFrame = (draw) => setTimeout(draw, 100);
  globalThis.cancelAnimationFrame = (frame) => clearTimeout(frame);
  globalThis.turtleKingClock = {
    after(milliseconds, done) {
      const timer = {};
      timers.set(timer, { due: now() + milliseconds, done });
      arm(timer);
      return timer;
    },
    cancel,
    timeOf: (event) => event.timeStamp + skipped,
    stop() {
      stoppedAt = performance.now();
      for (const timer of timers.keys()) arm(timer);
    },
    skip(milliseconds) {
      skipped += milliseconds;
      for (const [timer, { due }] of [...timers])
        if (due <= now()) fire(timer);
        else if (timers.has(timer)) arm(timer);
    },
  };
}
