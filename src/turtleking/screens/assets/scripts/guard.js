// A second tap within half a second is a slip: on the same kind of button, or on whatever has
// appeared where the first one landed.
const PAUSE_MS = 500;
const SAME_SPOT_PX = 24;
let last = { at: -PAUSE_MS };

function guard(event) {
  const control = event.target.closest("a, button");
  if (!control) return;
  const kind = control.dataset.tap;
  const sameSpot = event.detail > 0 && Math.hypot(event.x - last.x, event.y - last.y) < SAME_SPOT_PX;
  if (event.timeStamp - last.at < PAUSE_MS && (sameSpot || (kind && kind === last.kind))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (kind) {
    last = { at: event.timeStamp, x: event.x, y: event.y, kind };
  }
}

addEventListener("click", guard, { capture: true });
