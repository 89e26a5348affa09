// Starts Python with the app in it, from the compiled copies if they have been made.
import "./ipad.js"; // First, since Pyodide looks as soon as it is imported.
import { loadPyodide } from "../vendor/pyodide/pyodide.mjs";
import { runInSteps } from "./steps.js";

export const inRelease = (name) => new URL(`../${name}`, import.meta.url).href;
export const COMPILED_APP = inRelease("compiled-app.zip");
export const COMPILED_LIBRARY = inRelease("compiled-library.zip");

const cached = (url) => globalThis.caches?.match(url).catch(() => null);

export async function forgetCompiled() {
  for (const name of (await globalThis.caches?.keys()) ?? []) {
    const cache = await caches.open(name);
    await Promise.all([cache.delete(COMPILED_APP), cache.delete(COMPILED_LIBRARY)]);
  }
}

export async function startPython() {
  const [compiledApp, library] = await Promise.all([cached(COMPILED_APP), cached(COMPILED_LIBRARY)]);
  const archives = compiledApp ? [compiledApp] : ["app.zip", "libraries.zip"].map((name) => fetch(inRelease(name)));
  const python = await loadPyodide({
    indexURL: inRelease("vendor/pyodide/"),
    ...(library && { stdLibURL: URL.createObjectURL(await library.blob()) }),
  });
  for (const archive of archives) python.unpackArchive(await (await archive).arrayBuffer(), "zip", { extractDir: "/app" });
  python.pyimport("sys").path.append("/app");
  const bytecode = python.pyimport("turtleking.worker.bytecode");
  // Importing would compile it too, but in one piece, and would keep nothing.
  if (!compiledApp) await runInSteps(bytecode.compile_app());
  const app = python.pyimport("turtleking.worker.app");
  const warm = python.pyimport("turtleking.worker.warm");
  warm.use_compiled_templates();
  const sheetLibraries = python.pyimport("turtleking.worker.sheet_libraries");
  sheetLibraries.refuse_until_added();
  return { python, app, bytecode, warm, sheetLibraries, compiled: Boolean(compiledApp && library) };
}
