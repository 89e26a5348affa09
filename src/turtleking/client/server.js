// Carries requests to the server.
import { isFile, READY } from "./files.js";
import { showProgress } from "./progress.js";

const PATIENCE_MS = 8000;
const SILENCE_MS = 30_000;

/**
 * Rejects if there is no answer in time. An upload may take as long as it needs, and so may work
 * that tells of its progress.
 * @param {import("./shell.js").Request} request
 * @returns {Promise<import("./shell.js").Answer & { release: string | null }>}
 */
export async function send({ method, path, body }, patience = PATIENCE_MS) {
  const timeOut = new AbortController();
  const giveUp = () => timeOut.abort();
  let timer = body instanceof FormData ? undefined : setTimeout(giveUp, patience);
  const headers = { "Turtleking-Shell": "1", "Turtleking-Progress": "1" };
  const { signal } = timeOut;
  let response = await fetch(path, { method, body, headers, signal });
  if (response.headers.has("Turtleking-No-Cookie")) {
    // Safari sometimes leaves the cookie off. If it is really gone, this plain request gets one.
    await fetch("/now", { signal });
    response = await fetch(path, { method, body, headers, signal });
  }
  const release = response.headers.get("Turtleking-Release");
  const answer =
    response.headers.get("Content-Type") === "application/x-ndjson"
      ? await afterProgress(response, (done) => {
          clearTimeout(timer);
          timer = setTimeout(giveUp, SILENCE_MS);
          showProgress(done);
        })
      : { status: response.status, text: await response.text() };
  const isForScript = answer.status === READY && !isFile(path);
  return { ...(isForScript ? await fetchFile(path) : answer), release };
}

/**
 * Each line tells how much is `done`, until the last, which is the answer.
 * @param {Response} response @param {(done: number) => void} hear
 * @returns {Promise<{ status: number, text: string }>}
 */
async function afterProgress(response, hear) {
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + decoder.decode(read.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const told of lines.map((line) => JSON.parse(line))) {
      if ("status" in told) return told;
      hear(told.done);
    }
  }
  throw new Error("The answer was cut off");
}

/** @param {string} path */
async function fetchFile(path) {
  const response = await fetch(path, { headers: { "Turtleking-Shell": "1" } });
  const filename = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  if (!filename) return { status: response.status, text: await response.text() };
  const blob = await response.blob();
  return { file: new File([blob], filename, { type: blob.type }) };
}
