// Long work in a worker, which stands aside for a tap. A browser has no priorities for threads.
const CHANNEL = "turtleking-touches";
const PAUSE_MS = 400;

/** For the page. */
export function tellOfTouches() {
  const touches = new BroadcastChannel(CHANNEL);
  addEventListener("pointerdown", () => touches.postMessage(null), { capture: true });
}

/** @param {Iterable<unknown>} steps */
export async function runInSteps(steps) {
  const touches = new BroadcastChannel(CHANNEL);
  let resumesAt = 0;
  touches.onmessage = () => (resumesAt = performance.now() + PAUSE_MS);
  for (const _ of steps) {
    await receiveMessages();
    while (performance.now() < resumesAt)
      await new Promise((resolve) => setTimeout(resolve, resumesAt - performance.now()));
  }
  touches.close();
}

// A timer would wait 4 ms each time.
function receiveMessages() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve));
}
