// Puts HTML on the screen. An update changes the page in place, so focus and scrolling stay.
import { followNewest, startFollowing } from "./newest.js";
import { apply, morph } from "./regions.js";
import { partWillChange, screenWillChange } from "./taps/guard.js";

const CLICK_COMES_MS = 50;

/** A whole page, or the regions that have changed. @typedef {HTMLElement | import("./regions.js").Update} News */

/** @type {Element | null} */
let pressed = null;
/** @type {News[]} */
let postponed = [];

export const current = () => /** @type {HTMLElement} */ (document.getElementById("page"));

/**
 * The #page of some HTML, or null if it is not ours, as from a Wi-Fi's login portal.
 * @param {string} html
 */
export const parse = (html) =>
  new DOMParser().parseFromString(html, "text/html").getElementById("page");

/** @param {string} text @returns {import("./regions.js").Update | null} */
export const parseUpdate = (text) => (text.startsWith('{"from":') ? JSON.parse(text) : null);

/**
 * Calls back whenever something new is on the screen. An update may take off what scripts have put
 * on the page, so this is where they put it back.
 * @param {(page: HTMLElement) => void} callback
 */
export function whenShown(callback) {
  addEventListener("shown", () => callback(current()));
}

export function adopt() {
  startFollowing();
  dispatchEvent(new Event("shown"));
}

/** Go to another page. @param {HTMLElement} page */
export function open(page) {
  postponed = [];
  screenWillChange();
  const frame = page.ownerDocument.getElementById("frame");
  if (
    frame &&
    (page.lang !== document.documentElement.lang || !document.getElementById("notice"))
  ) {
    document.getElementById("frame")?.replaceWith(frame);
    document.documentElement.lang = page.lang;
  }
  document.title = page.dataset.title ?? "";
  current().replaceWith(page);
  scrollTo(0, 0);
  /** @type {HTMLElement | null} */ (
    page.querySelector(".problem") ?? page.querySelector("h1")
  )?.focus();
  adopt();
}

/**
 * Bring the page up to date, if it is still the one on the screen. The event "gap" says that
 * regions have come for another revision than this, so that the whole page is needed.
 * @param {News} news
 */
export function update(news) {
  const old = current();
  if (pressed) postponed.push(news);
  else if ("steps" in news) {
    if (news.from === old.dataset.tag) changeInPlace(() => apply(news.steps), news.to);
    else if (news.to !== old.dataset.tag) dispatchEvent(new Event("gap"));
  } else if (news.dataset.path === old.dataset.path && !isOlder(news, old)) {
    if (news.className === old.className) changeInPlace(() => morph(old, news), news.dataset.tag);
    else open(news);
  }
}

/**
 * The server and the phone's engine each count their own revisions.
 * @param {HTMLElement} page @param {HTMLElement} other
 */
function isOlder({ dataset }, other) {
  const sameSource = dataset.fromPhone === other.dataset.fromPhone;
  return sameSource && Number(dataset.revision) < Number(other.dataset.revision);
}

/** @param {() => void} change @param {string | undefined} tag */
function changeInPlace(change, tag) {
  const [page, focused] = [current(), document.activeElement];
  if (tag !== page.dataset.tag) {
    partWillChange();
    change();
    page.dataset.tag = tag;
    document.title = page.dataset.title ?? "";
    followNewest();
  }
  if (!focused?.isConnected) requestAnimationFrame(focusHeading);
  dispatchEvent(new Event("shown"));
}

// Focusing makes the browser lay the page out, so it waits for the frame that does so anyway.
function focusHeading() {
  if (document.activeElement === document.body)
    current().querySelector("h1")?.focus({ preventScroll: true });
}

/** Show a fragment's `data-region` parts in place of the page's. @param {HTMLElement} fragment */
export function patch(fragment) {
  dispatchEvent(new Event("patching"));
  for (const part of fragment.querySelectorAll("[data-region]")) {
    const old = current().querySelector(`[data-region="${part.getAttribute("data-region")}"]`);
    if (old) morph(old, part);
  }
  dispatchEvent(new Event("patched"));
}

/** The click comes after the finger lifts, and must still find its button. @param {Event} event */
function release({ type }) {
  const lifted = pressed;
  setTimeout(
    () => {
      if (pressed === lifted) pressed = null;
      postponed.splice(0).forEach(update);
    },
    type === "click" ? 0 : CLICK_COMES_MS,
  );
}

addEventListener("pointerdown", ({ target }) => {
  pressed = /** @type {Element} */ (target).closest("a, button, tr");
});
for (const type of ["pointerup", "pointercancel", "contextmenu", "click"])
  addEventListener(type, release);
