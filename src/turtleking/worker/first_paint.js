// Paints the last page where no server has drawn one, and only then loads the app's other scripts.
import * as storage from "../client/storage.js";

const html = document.documentElement;

/** Gives the language that the phone wants, of those that the app has. */
function chooseLanguage() {
  const browsers = navigator.languages.map((tag) => tag.split("-")[0]);
  const wishes = [storage.get("turtleking:language"), ...browsers];
  return wishes.find((wish) => document.getElementById(`shell-${wish}`)) ?? "en";
}

/** What last_page.js has stored, if it is this release's picture of this address. */
function lastPageHere() {
  const last = storage.get("turtleking:last-page");
  const isStatic = Boolean(html.dataset.root);
  if (isStatic && last && !location.hash && last.path !== "/")
    history.pushState(null, "", `#${last.path}`);
  const path = isStatic ? location.hash.slice(1) || "/" : location.pathname + location.search;
  const isSameRelease = last?.release?.startsWith(new URL(".", import.meta.url).href);
  return isSameRelease && last.path === path ? last.html : null;
}

/** @param {HTMLElement} loading */
function paint(loading) {
  html.lang = chooseLanguage();
  const words = /** @type {HTMLTemplateElement} */ (document.getElementById(`shell-${html.lang}`));
  document.getElementById("frame")?.append(words.content);
  const last = lastPageHere();
  if (!last) return loading.querySelector(`[lang="${html.lang}"]`)?.removeAttribute("hidden");
  // Nothing can take a tap yet, so the page is covered as any new screen is.
  html.dataset.settling = "screen";
  loading.outerHTML = last;
  document.title = document.getElementById("page")?.dataset.title ?? "";
  const sheet = document.getElementById("sheet");
  sheet?.scrollTo(0, sheet.scrollHeight);
}

paint(/** @type {HTMLElement} */ (document.getElementById("page")));
const launch = () => import("./launch.js");
if (document.hidden) launch();
else requestAnimationFrame(() => setTimeout(launch));
