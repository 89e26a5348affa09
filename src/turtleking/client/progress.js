// Shows how far a long export, import or count has come. The words come from the page.

/** @param {number} done From 0 to 1. With 0 it has not begun to count, and the bar only moves. */
export function showProgress(done) {
  const box = document.getElementById("progress");
  const bar = box?.querySelector("progress");
  if (!box || !bar) return;
  box.hidden = false;
  if (done) bar.value = done;
  else bar.removeAttribute("value");
}

export function hideProgress() {
  document.getElementById("progress")?.setAttribute("hidden", "");
}
