// Starts the app where no server has drawn the page. The last one is painted while Python starts.
import { canRunEngine } from "../client/can_run_engine.js";
import { watch } from "../client/live.js";
import * as page from "../client/page.js";
import { here, start } from "../client/shell.js";
import * as storage from "../client/storage.js";
import { LANGUAGE } from "./engine.js";
import { hasServer, say } from "./install.js";
import { lastPage } from "./last_page.js";
import * as transport from "./transport.js";

/** Gives the language that the phone wants, of those that the app has. */
function chooseLanguage() {
  const wishes = [storage.get(LANGUAGE), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((wish) => document.getElementById(`shell-${wish}`)) ?? "en";
}

async function launch() {
  const [last, language] = [lastPage(), chooseLanguage()];
  const words = /** @type {HTMLTemplateElement} */ (document.getElementById(`shell-${language}`));
  document.getElementById("frame")?.append(words.content);
  document.documentElement.lang = language;
  if (!(hasServer || canRunEngine)) {
    page.current().querySelector(`[lang="${language}"]`)?.removeAttribute("hidden");
    return say("too-old");
  }
  if (!hasServer && last && !location.hash && last.path !== "/")
    history.pushState(null, "", `#${last.path}`);

  const root = hasServer ? "" : "#";
  const path = hasServer ? location.pathname + location.search : location.hash.slice(1) || "/";
  // The outbox is sent as soon as the shell starts, and that waits for the transport.
  const send = (/** @type {import("../client/shell.js").Request} */ request) =>
    Promise.resolve(request).then(transport.send);
  const shell = start({ root, send, serves: transport.serves, watch });
  const painted = last?.html && last.path === path && page.parse(last.html);
  if (painted) page.open(painted);
  else page.current().querySelector(`[lang="${language}"]`)?.removeAttribute("hidden");
  transport.start(shell);

  const answer = await shell.fetchPage({ method: "GET", path });
  if (!answer.page) return say("broken");
  if (path !== here()) return;
  const landed = answer.page.dataset.path;
  if (landed === page.current().dataset.path && "live" in page.current().dataset)
    return page.update(answer.page);
  if (landed !== decodeURI(path.split("?")[0]))
    history.replaceState(history.state, "", root + landed);
  page.open(answer.page);
}

launch();
