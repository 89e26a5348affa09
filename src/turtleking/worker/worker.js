// Runs the app. Each message calls one of its methods, and gets one answer with the same number.
import { forgetCompiled, inRelease, startPython } from "./python.js";
import { bridge } from "./store.js";

const PATIENCE_MS = 15_000;

/** Status 0 is no answer. @param {string} path @param {string} body */
async function post(path, body) {
  const timeOut = new AbortController();
  setTimeout(() => timeOut.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { method: "POST", body, signal: timeOut.signal });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  }
}

const python = startPython();
const ready = python.then(({ app, compiled }) => {
  postMessage({ started: true, compiled });
  const changed = (/** @type {string} */ change) => postMessage(JSON.parse(change));
  return app.App(bridge, changed, self.name === "replica" ? post : undefined);
});
// A damaged compiled copy would stop every later start too.
ready.catch((error) => forgetCompiled().finally(() => stop(error)));

/** The page then starts another worker. @param {any} error */
function stop(error) {
  postMessage({ stopped: error?.message || `${error}` });
}

/** @type {Promise<void> | null} */
let addingSheetLibraries = null;

/** The service worker keeps them from the first time. After a failure, the next call tries again. */
function addSheetLibraries() {
  addingSheetLibraries ??= fetch(inRelease("sheet-libraries.zip"))
    .then(async (response) => {
      if (!response.ok) throw new Error(response.statusText);
      (await python).sheetLibraries.add(await response.arrayBuffer());
    })
    .catch(() => {
      addingSheetLibraries = null;
    });
  return addingSheetLibraries;
}
addSheetLibraries();

self.onmessage = async ({ data: { number, method, message, upload } }) => {
  const app = await ready.catch(() => null);
  if (!app) return;
  const added = addSheetLibraries();
  // Only a file waits for them. If they do not come, Python says so.
  if (upload || /\.xlsx\b/.test(message.path))
    await Promise.race([added, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  try {
    const answer = await app[method](JSON.stringify(message), ...(upload ? [upload] : []));
    postMessage({ number, ...answer.toJs({ dict_converter: Object.fromEntries }) });
    answer.destroy();
  } catch (error) {
    // Python goes on after an exception of its own, but not after a fault beneath it.
    if (/** @type {Error} */ (error).name !== "PythonError") return stop(error);
    postMessage({ number, failed: `${error}` });
  }
};
