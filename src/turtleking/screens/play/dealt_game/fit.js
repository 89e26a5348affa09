// Shrinks what a box holds until it fits. That takes measuring, since it goes by the number of
// hands and cuts, the names, the language and the screen.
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

/** First the stage shrinks a little, then the standings give way, and last the cards of the spared. */
export function fitStage() {
  const stage = /** @type {HTMLElement | null} */ (
    document.querySelector("#felt:not([hidden]) #stage")
  );
  if (!stage) return;
  stage.classList.remove("crowded", "tight");
  if (fit(stage, 0.7)) return;
  stage.classList.add("crowded");
  if (fit(stage, 0.5)) return;
  stage.classList.add("tight");
  fit(stage, 0.4);
}
