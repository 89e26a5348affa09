// Takes over links and forms, and hands them to the edition's carrier:
//   carrier.root                  what every link starts with
//   carrier.send(request)         gives { status, text } or, for a download, { file }
//   carrier.watch(page, shell)    keeps the page on the screen up to date
import "./guard.js";
import "./names.js";
import "./touches.js";
import * as deeds from "./deeds.js";
import { forgetDraft } from "./drafts.js";
import { ask } from "./notices.js";
import * as page from "./page.js";
import * as taps from "./taps.js";

let carrier;
let journey = 0;
const scripts = new Set();
const shell = { fetchPage, refresh, arrive, flush: () => taps.flush(shell), go, save };

export function start(editionsCarrier) {
  carrier = editionsCarrier;
  addEventListener("click", followLink);
  addEventListener("submit", submit);
  addEventListener("input", preview);
  addEventListener("popstate", () => go(here(), "replace"));
  addEventListener("online", shell.flush);
  page.whenShown((shown) => carrier.watch(shown, shell));
  page.whenShown(loadScript);
  page.adopt();
  shell.flush();
  return shell;
}

// What only one screen needs is fetched when that screen is first shown.
async function loadScript({ dataset: { script } }) {
  if (!script || scripts.has(script)) return;
  scripts.add(script);
  try {
    (await import(`./${script}.js`)).start?.(shell);
  } catch {
    scripts.delete(script);
  }
}

export function here() {
  return carrier.root ? location.hash.slice(1) || "/" : location.pathname + location.search;
}

async function fetchPage(request) {
  try {
    const answer = await carrier.send(request);
    return { ...answer, page: answer.file ? null : page.parse(answer.text) };
  } catch {
    return {};
  }
}

async function refresh() {
  const { path, live } = page.current().dataset;
  if (live === undefined) return;
  const answer = await fetchPage({ method: "GET", path });
  if (answer.page && answer.status < 429) arrive(answer.page);
}

/** A newer picture of a live page. When the table starts a rematch, it follows. */
function arrive(newer) {
  const { path, rematch } = page.current().dataset;
  if (newer.dataset.path === path && newer.dataset.rematch && newer.dataset.rematch !== rematch) {
    go(newer.dataset.rematch, "replace");
  }
  page.update(newer);
}

async function go(path, history = "push", body = null) {
  const mine = ++journey;
  await shell.flush();
  const answer = await fetchPage({ method: body ? "POST" : "GET", path, body });
  if (answer.file) return save(answer.file);
  if (mine !== journey) return;
  // What was typed stays on the screen when there is no page to go on to.
  if (!answer.page || (body && answer.page.dataset.screen === "problem")) {
    return ask("refused", answer.page);
  }
  if (body && answer.status === 200) forgetDraft();
  const landed = answer.page.dataset.path;
  const stayed = path.split("?")[0] === landed;
  if (!(body && landed === page.current().dataset.path)) {
    window.history[`${history}State`](null, "", carrier.root + (stayed ? path : landed));
  }
  page.open(answer.page);
}

function pathOf(address) {
  return address?.startsWith(`${carrier.root}/`) ? address.slice(carrier.root.length) : null;
}

function followLink(event) {
  const path = pathOf(event.target.closest("a")?.getAttribute("href"));
  if (!path || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(path);
}

async function submit(event) {
  const { target: form, submitter } = event;
  const path = pathOf(submitter?.getAttribute("formaction") ?? form.getAttribute("action"));
  if (!path) return;
  event.preventDefault();
  if ("outbox" in form.dataset) return taps.tap(submitter, path, shell);
  if ("deed" in form.dataset) return deeds.send(path, shell);
  if (form.ariaBusy) return;
  const data = new FormData(form);
  if (submitter?.name) data.append(submitter.name, submitter.value);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  form.ariaBusy = "true";
  // A form that has been sent leaves the history, so that Back does not offer it again.
  await (form.method === "post" ? go(path, "replace", body) : go(`${path}?${body}`));
  form.ariaBusy = null;
}

async function preview({ target: { form } }) {
  if (!form?.dataset.preview) return;
  const fields = () => new URLSearchParams(new FormData(form));
  const body = fields();
  const answer = await fetchPage({ method: "POST", path: form.dataset.preview, body });
  if (answer.page && `${body}` === `${fields()}`) page.patch(answer.page);
}

function save(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}
