// The socket that keeps a page from the server up to date.
import { current, parse, parseUpdate, update } from "./page.js";
import { inTouch } from "./status.js";
import { stylesFor } from "./styles.js";

const HEARTBEAT_MS = 10_000;
const PATIENCE_MS = 5000;
const NO_COOKIE = 4401;
const GAME_IS_GONE = 4404;
let shell, watched, socket, timer, waiting;
let failures = 0;
let withoutCookie = 0;

export function watch(page, theShell) {
  const { game, live, path } = page.dataset;
  const wanted = live === undefined || "fromPhone" in page.dataset ? null : `${path.startsWith("/t/") ? "/t" : "/g"}/${game}/live?view=${live}&language=${page.lang}`;
  if (wanted === watched) return;
  [shell, watched, failures] = [theShell, wanted, 0];
  if (!wanted) inTouch(true);
  connect();
}

export const isListening = () => socket?.readyState === WebSocket.OPEN;

function connect() {
  hangUp();
  if (!watched) return;
  const origin = location.origin.replace("http", "ws");
  // A browser that allows no cookies gets in at its third try.
  const cookie = withoutCookie < 2 ? "&needs_cookie" : "";
  socket = new WebSocket(`${origin}${watched}&has=${current().dataset.tag}${cookie}`);
  socket.onmessage = ({ data }) => {
    failures = withoutCookie = 0;
    inTouch(true);
    wait(HEARTBEAT_MS, ping);
    if (data.startsWith('{"go":')) return goOn(JSON.parse(data));
    if (data) show(parseUpdate(data) ?? parse(data));
    shell.flush();
  };
  socket.onclose = ({ code }) => {
    if (code === GAME_IS_GONE) return shell.refresh();
    if (code !== NO_COOKIE) return lost();
    withoutCookie++;
    connect();
  };
  wait(PATIENCE_MS, lost);
}

// In a tournament the server says where a screen belongs. If it stays here, it is told again.
async function goOn({ go, page }) {
  const from = socket;
  await shell.follow(go, page && parse(page));
  if (socket === from) lost();
}

// What comes while a page waits for its styles is shown after it.
function show(news) {
  waiting ??= news.dataset && stylesFor(news)?.then(() => (waiting = null));
  if (waiting) waiting.then(() => update(news));
  else update(news);
}

// A phone's socket can die without a word, so silence has to be noticed.
function ping() {
  socket.send("");
  wait(PATIENCE_MS, lost);
}

function lost() {
  hangUp();
  if (failures++) inTouch(false);
  dispatchEvent(new Event("socket-lost"));
  wait(Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2), connect);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function wait(milliseconds, then) {
  clearTimeout(timer);
  timer = setTimeout(then, milliseconds);
}

document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("online", connect);
addEventListener("gap", () => (watched ? connect() : shell.refresh()));
addEventListener("offline", () => watched && connect());
