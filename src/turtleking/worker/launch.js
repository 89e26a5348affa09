// Starts the app where no server has drawn the page. first_paint.js has shown what it could.
import { canRunEngine } from "../client/can_run_engine.js";
import { watch } from "../client/live.js";
import * as page from "../client/page.js";
import { here, start } from "../client/shell.js";
import { screenWillChange } from "../client/taps/guard.js";
import { hasServer, say } from "./install.js";
import * as transport from "./transport.js";

async function launch() {
  if (!(hasServer || canRunEngine)) return say("too-old");
  if (page.current().dataset.screen !== "loading") screenWillChange();
  const root = hasServer ? "" : "#";
  const path = hasServer ? location.pathname + location.search : location.hash.slice(1) || "/";
  // The outbox is sent as soon as the shell starts, and that waits for the transport.
  const send = (/** @type {import("../client/shell.js").Request} */ request) =>
    Promise.resolve(request).then(transport.send);
  const shell = start({ root, send, watch });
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
