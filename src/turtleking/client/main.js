// Starts a page that the server has drawn. Only a keeper's phone goes on to fetch the engine.
import { canRunEngine } from "./can_run_engine.js";
import { watch } from "./live.js";
import { current, whenShown } from "./page.js";
import * as server from "./server.js";
import { start } from "./shell.js";

const canKeepEngine = "serviceWorker" in navigator && canRunEngine;
const savesData = /** @type {{ connection?: { saveData: boolean } }} */ (navigator).connection
  ?.saveData;

/** @type {import("./shell.js").Transport["send"]} */
let send = server.send;
/** @type {Promise<void> | null} */
let loading = null;

function loadEngine() {
  document.documentElement.classList.remove("saving-data");
  loading ??= import("../worker/transport.js").then(
    (transport) => {
      send = transport.send;
      transport.start(shell);
    },
    () => {
      loading = null;
    },
  );
  return loading;
}

// A phone that has the engine may hold a tail, and no request must get ahead of that.
const hasEngine = canKeepEngine && navigator.serviceWorker.controller ? loadEngine() : null;
if (canKeepEngine && !hasEngine) {
  document.documentElement.classList.toggle("saving-data", Boolean(savesData));
  whenShown(fetchForKeeper);
  addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).closest("[data-fetch-engine]")) loadEngine();
  });
}

function fetchForKeeper() {
  const { snapshot, live, member } = current().dataset;
  if ((member || (snapshot && live === "")) && !savesData) loadEngine();
}

const shell = start({
  root: "",
  send: async (request) => {
    await hasEngine;
    return send(request);
  },
  watch,
});
