// The last page that was shown, which is painted again while Python starts.
import { current, whenShown } from "../client/page.js";
import * as storage from "../client/storage.js";
import { whenChanged } from "./engine.js";

const KEY = "turtleking:last-page";
const WORTH_PAINTING = ["home", "play", "finish"];
const RELEASE = import.meta.url;
// Storing a page takes a while, so it waits until a tap has been painted.
const AT_REST_MS = 300;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let waiting;
let storeNow = () => {};

/** @returns {{ path: string, html?: string, game?: string, fromPhone?: boolean } | null} */
export function lastPage() {
  const last = storage.get(KEY);
  return last && (last.release === RELEASE ? last : { path: last.path });
}

/** It is painted only while nothing on this phone can have changed its game. */
export function outdateLastPage(path = lastPage()?.path ?? "/") {
  clearTimeout(waiting);
  waiting = undefined;
  storage.set(KEY, { path });
}

export function keepLastPage() {
  const { screen = "", path } = current().dataset;
  // A stored picture of a dealt game could show a card that has been covered since.
  if (screen === "felt") outdateLastPage(path);
  if (!WORTH_PAINTING.includes(screen)) return;
  outdateLastPage(path);
  const page = current();
  storeNow = () => store(page);
  waiting = setTimeout(storeNow, AT_REST_MS);
}

/** @param {HTMLElement} page */
function store(page) {
  const { path, game } = page.dataset;
  // With no tag, it is drawn over by the next page that comes, and loses what scripts put on it.
  const html = page.outerHTML.replace(/ data-tag="\w+"/, "");
  storage.set(KEY, { release: RELEASE, path, game, fromPhone: "fromPhone" in page.dataset, html });
  waiting = undefined;
}

whenShown(keepLastPage);
addEventListener("pagehide", () => waiting && storeNow());
document.addEventListener("visibilitychange", () => waiting && storeNow());
whenChanged(({ game, revision }) => {
  const last = lastPage();
  const isShown = last?.html?.includes(`data-revision="${revision}"`);
  if (last?.fromPhone && last.game === game && !isShown) outdateLastPage();
});
