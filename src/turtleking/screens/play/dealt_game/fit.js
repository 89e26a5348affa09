// Shrinks a showdown until it fits its box. That takes measuring, since it goes by the number of
// hands, cards and cuts, the names, the screen, and what else the box holds.
const STEPS = 6;

/**
 * Sets the greatest `--scale` up to 1 at which the box need not scroll, and says whether it found one.
 * @param {HTMLElement} box @param {number} least
 */
export function fit(box, least) {
  const fitsAt = (/** @type {number} */ scale) => {
    box.style.setProperty("--scale", `${scale}`);
    return box.scrollHeight <= box.clientHeight;
  };
  if (fitsAt(1)) return true;
  let [low, high] = [least, 1];
  for (let step = 0; step < STEPS; step++) {
    const middle = (low + high) / 2;
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  return fitsAt(low);
}

/** Calls back when what has been fitted may no longer fit. @param {() => void} callback */
export function whenResized(callback) {
  addEventListener("resize", callback);
  document.fonts.ready.then(callback);
}

export function fitShowdown() {
  const stage = /** @type {HTMLElement | null | undefined} */ (
    document.querySelector("#page .showdown-cards")?.closest(".stage")
  );
  if (!stage) return;
  stage.classList.remove("tight");
  if (fit(stage, 0.5)) return;
  stage.classList.add("tight");
  fit(stage, 0.4);
}
