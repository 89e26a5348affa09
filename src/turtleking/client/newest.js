// The sheet follows the newest deal, unless someone has scrolled up to read an older one.

let following = true;
let lastTop = 0;

// It is called after the browser's own layout and before the paint, so measuring costs nothing.
const afterLayout = new ResizeObserver(([{ target: sheet }]) => {
  afterLayout.disconnect();
  const cell = [...sheet.querySelectorAll("td b")].pop()?.parentElement;
  if (!cell) return;
  const left = cell.offsetLeft - sheet.scrollLeft;
  const inView = left >= cell.offsetWidth && left + cell.offsetWidth <= sheet.clientWidth;
  sheet.scrollTo(
    inView ? sheet.scrollLeft : cell.offsetLeft - sheet.clientWidth / 2,
    sheet.scrollHeight,
  );
});

export function showNewest() {
  following = true;
  followNewest();
}

export function followNewest() {
  const sheet = document.getElementById("sheet");
  if (sheet && following) afterLayout.observe(sheet);
}

/** For a page that has just been opened. */
export function startFollowing() {
  lastTop = 0;
  following = !location.href.endsWith("?earlier");
  followNewest();
}

/** @param {Event} event */
function onScroll({ target }) {
  const { id, scrollTop, scrollHeight, clientHeight } = /** @type {Element} */ (target);
  if (id !== "sheet") return;
  // A row may have come since the scrolling was done, so only going up counts as leaving.
  following = scrollHeight - scrollTop - clientHeight < 8 || (following && scrollTop >= lastTop);
  lastTop = scrollTop;
}

addEventListener("scroll", onScroll, { capture: true });
matchMedia("(orientation: portrait)").addEventListener("change", showNewest);
