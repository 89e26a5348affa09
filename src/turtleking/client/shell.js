// Takes over links and forms, and hands them to a transport.
import "./taps/guard.js";
import "./awake.js";
import "./forms/names.js";
import "./share.js";
import "./touches.js";
import { askWith } from "./dialog.js";
import { isOnHomeScreen, READY, save } from "./files.js";
import { forgetDraft, forgetWhatWas } from "./forms/drafts.js";
import { bodyOf, preview } from "./forms/preview.js";
import { isListening } from "./live.js";
import * as page from "./page.js";
import { hideProgress } from "./progress.js";
import { ofTab, randomId } from "./storage.js";
import { stylesFor } from "./styles.js";
import * as deeds from "./taps/deeds.js";
import { markSeen } from "./taps/seen.js";
import * as taps from "./taps/taps.js";

/**
 * @typedef {{ method: string, path: string, body?: URLSearchParams | FormData | null, isTap?: boolean, isForm?: boolean }} Request
 * @typedef {{ status?: number, text?: string, file?: File }} Answer A download has only `file`.
 * @typedef {typeof shell} Shell
 *
 * @typedef {object} Transport
 * @property {string} root What every link starts with.
 * @property {(request: Request) => Promise<Answer>} send
 * @property {(page: HTMLElement, shell: Shell) => void} watch Keeps the page on the screen up to date.
 */

const CAME_FROM = "turtleking:came-from";
const COMES_BY_SOCKET = 201;
const SOCKET_PATIENCE_MS = 500;

/** @type {Transport} */
let transport;
let [navigations, refreshes, shownRefresh] = [0, 0, 0];
/** iOS before 15.4 does not say which button sent a form. @type {HTMLButtonElement | null} */
let pressedButton = null;
const scripts = new Set();
/** The page that was shown last. @type {Record<string, string | undefined>} */
let before = {};
const shell = { fetchPage, change, refresh, flush, go, follow, save };

/** @param {Transport} chosen */
export function start(chosen) {
  transport = chosen;
  document.documentElement.classList.toggle("installed", isOnHomeScreen());
  addEventListener("click", onClick);
  addEventListener("submit", submit);
  addEventListener("input", (event) => preview(event, shell));
  addEventListener("popstate", () => go(here(), "replace"));
  addEventListener("online", flush);
  page.whenShown((shown) => transport.watch(shown, shell));
  page.whenShown(loadScripts);
  page.whenShown(leadBack);
  page.whenShown(followRematch);
  if (!history.state) history.replaceState({ visit: randomId() }, "");
  page.adopt();
  flush();
  return shell;
}

/** @returns {Promise<void>} */
function flush() {
  return taps.flush(shell);
}

/** What only one screen needs is fetched when that screen is first shown. @param {HTMLElement} shown */
function loadScripts({ dataset: { script = "", presence, wayBack } }) {
  script.split(" ").forEach(loadScript);
  if (presence) loadScript("party/door/presence");
  if (wayBack) loadScript("play/game/way_back");
}

/** @param {string} script */
async function loadScript(script) {
  if (!script || scripts.has(script)) return;
  scripts.add(script);
  try {
    (await import(`../screens/${script}.js`)).start?.(shell);
  } catch {
    scripts.delete(script);
  }
}

/** Back from the rules or the hall of fame leads to the game that they were opened from. @param {HTMLElement} shown */
function leadBack(shown) {
  const { game, member, screen = "" } = shown.dataset;
  if (game || member || ["home", "history", "problem"].includes(screen))
    return ofTab.set(CAME_FROM, game ?? null);
  const back = shown.querySelector(`[data-back][href="${transport.root}/"]`);
  if (ofTab.get(CAME_FROM))
    back?.setAttribute("href", `${transport.root}/g/${ofTab.get(CAME_FROM)}`);
}

export function here() {
  return transport.root ? location.hash.slice(1) || "/" : location.pathname + location.search;
}

/** @param {Request} request @returns {Promise<Answer & { page?: HTMLElement | null }>} */
async function fetchPage(request) {
  try {
    const answer = await transport.send(request);
    const answered = answer.text?.includes('id="page"') ? page.parse(answer.text) : null;
    const { game, version } = answered?.dataset ?? {};
    // A change that this phone has made needs no time to sink in.
    if (game && request.method === "POST" && answer.status === 200 && !request.isTap)
      markSeen(game, Number(version));
    if (answered) await stylesFor(answered);
    return { ...answer, page: answered };
  } catch {
    return {};
  } finally {
    hideProgress();
  }
}

/**
 * Posts a change to the game, and shows it. A page with a socket gets it that way, and only once.
 * @param {string} path @param {URLSearchParams} fields @param {boolean} [isTap]
 * @returns {Promise<Answer & { page?: HTMLElement | null, isMade?: boolean }>}
 */
async function change(path, fields, isTap) {
  const { tag = "", path: shown = "", game } = page.current().dataset;
  const body = new URLSearchParams([...fields, ["has", tag]]);
  if (isListening() && path.startsWith(`/g/${game}/`)) body.set("socket", "1");
  let answer = await fetchPage({ method: "POST", path, body, isTap });
  if (answer.status === COMES_BY_SOCKET) {
    if (await socketBrings(Number(answer.text), tag)) return { isMade: true };
    answer = await fetchPage({ method: "GET", path: shown });
  }
  const news = answer.status === 200 && (answer.page ?? page.parseUpdate(`${answer.text}`));
  if (news) page.update(news);
  return { ...answer, isMade: Boolean(news) };
}

/** A socket can die without a word. @param {number} revision @param {string} oldTag */
function socketBrings(revision, oldTag) {
  return new Promise((resolve) => {
    const end = (/** @type {boolean} */ hasCome) => {
      removeEventListener("shown", check);
      resolve(hasCome);
    };
    const check = () => {
      const { dataset } = page.current();
      if (dataset.tag !== oldTag && Number(dataset.revision) >= revision) end(true);
    };
    addEventListener("shown", check);
    setTimeout(end, SOCKET_PATIENCE_MS, false);
    check();
  });
}

async function refresh() {
  const { path = "", live } = page.current().dataset;
  if (live === undefined) return;
  const number = ++refreshes;
  const answer = await fetchPage({ method: "GET", path });
  // A slow answer from the engine must not replace a later one from the server.
  if (!answer.page || Number(answer.status) >= 429 || number < shownRefresh) return;
  shownRefresh = number;
  page.update(answer.page);
}

/** When the table starts a rematch, a live page follows. @param {HTMLElement} shown */
function followRematch({ dataset }) {
  const { path, rematch } = dataset;
  if (rematch && path === before.path && rematch !== before.rematch) go(rematch, "replace");
  before = { path, rematch };
}

/**
 * Goes on unasked. Nobody is waiting for an answer, so a failure is not told.
 * @param {string} path @param {HTMLElement | null} [given] Its page, if that has come already.
 */
async function follow(path, given) {
  const [mine, from] = [navigations, page.current().dataset.path];
  const answer = given ? { page: given, status: 200 } : await fetchPage({ method: "GET", path });
  const isWanted = mine === navigations && from === page.current().dataset.path;
  if (!(answer.page && answer.status === 200 && isWanted)) return;
  history.replaceState({ visit: randomId() }, "", transport.root + answer.page.dataset.path);
  page.open(answer.page);
}

/** @param {string} path @param {"push" | "replace"} entry @param {Request["body"]} body */
async function go(path, entry = "push", body = null) {
  const mine = ++navigations;
  document.documentElement.classList.add("loading");
  try {
    await goTo(path, entry, body, () => mine === navigations);
  } finally {
    if (mine === navigations) document.documentElement.classList.remove("loading");
  }
}

/**
 * @param {string} path @param {"push" | "replace"} entry @param {Request["body"]} body
 * @param {() => boolean} isWanted False once the person has gone on to something else.
 */
async function goTo(path, entry, body, isWanted) {
  await flush();
  const answer = await fetchPage({ method: body ? "POST" : "GET", path, body, isForm: !!body });
  if (answer.status === READY) return location.assign(path);
  if (answer.file) return save(answer.file);
  if (!isWanted()) return;
  // What was typed stays on the screen when there is no page to go on to.
  if (!answer.page || (body && answer.page.dataset.screen === "problem")) {
    await askWith("refused", answer.page?.querySelector("[data-problem]")?.textContent);
    return;
  }
  if (body && answer.status === 200 && !answer.page.querySelector("[data-keeps-draft]"))
    forgetDraft();
  if (body && answer.status === 409) forgetWhatWas();
  const landed = answer.page.dataset.path;
  const address = transport.root + (path.split("?")[0] === landed ? path : landed);
  const isSameScreen = landed === page.current().dataset.path;
  if (!(isSameScreen && body)) {
    // Back and Forward come to a visit that there has been before, and find its draft.
    const isHere = entry === "replace" && !body && path === here();
    const again = isHere && history.state;
    const isSideTrip = [answer.page, page.current()].some(({ dataset }) => "sideTrip" in dataset);
    const visit = again || (isSideTrip && history.state) || { visit: randomId() };
    // A link's secret is in its fragment, which must outlast Back and Forward.
    const secret = isHere && address === path ? location.hash : "";
    history[`${entry}State`](visit, "", address + secret);
  }
  const [scrolled, pressed] = [scrollY, pressedButton?.id];
  page.open(answer.page);
  if (!(isSameScreen && pressed && answer.status === 200)) return;
  // A button that is pressed again and again, as to move a player, keeps its place.
  scrollTo(0, scrolled);
  document.getElementById(pressed)?.focus({ preventScroll: true });
}

/** @param {string | null | undefined} address */
function pathOf(address) {
  return address?.startsWith(`${transport.root}/`) ? address.slice(transport.root.length) : null;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  pressedButton = target.closest("button");
  if (target.closest("#notice button")) taps.askAgain(shell);
  const path = pathOf(target.closest("a")?.getAttribute("href"));
  if (!path || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(path);
}

/** @param {Event} event */
async function submit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button =
    pressedButton?.form === form && pressedButton.type === "submit" ? pressedButton : null;
  const path = pathOf(button?.getAttribute("formaction") ?? form.getAttribute("action"));
  if (!path) return;
  event.preventDefault();
  if (button && "outbox" in form.dataset) return taps.tap(button, path, shell);
  if ("deed" in form.dataset) return deeds.send(path, shell);
  if (form.hasAttribute("aria-busy")) return;
  const data = new FormData(form);
  if (button?.name) data.append(button.name, button.value);
  const body = bodyOf(form, data);
  form.setAttribute("aria-busy", "true");
  // A form that has been sent leaves the history, so that Back does not offer it again.
  const entry = "firstStep" in form.dataset ? "push" : "replace";
  await (form.method === "post" ? go(path, entry, body) : go(`${path}?${body}`));
  form.removeAttribute("aria-busy");
}
