// A worker that runs once for each release, and keeps what it compiles beside that release.
import { COMPILED_APP, COMPILED_LIBRARY, inRelease, startPython } from "./python.js";
import { runInSteps } from "./steps.js";

async function compile() {
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    if (!(await cache.match(inRelease("app.zip")))) continue;
    const { python, bytecode, warm } = await startPython();
    await runInSteps(warm.compile_templates());
    await runInSteps(bytecode.pack_app("/tmp/app.zip"));
    await runInSteps(bytecode.pack_standard_library("/tmp/library.zip"));
    await cache.put(COMPILED_APP, new Response(python.FS.readFile("/tmp/app.zip")));
    await cache.put(COMPILED_LIBRARY, new Response(python.FS.readFile("/tmp/library.zip")));
  }
}

compile().catch(console.error).finally(close);
