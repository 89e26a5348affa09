// What the shell has to say in passing. The words come from the page, in its language.
const TOAST_MS = 4000;
const IGNORED_MS = 1200;

/** @type {Record<string, ReturnType<typeof setTimeout>>} */
const timers = {};
const byId = (/** @type {string} */ id) => document.getElementById(id);

/** @param {string} id @param {string | null | undefined} text @param {number} [milliseconds] */
function say(id, text, milliseconds) {
  const line = byId(id);
  if (line && line.textContent !== text) line.textContent = text ?? "";
  clearTimeout(timers[id]);
  if (milliseconds) timers[id] = setTimeout(say, milliseconds, id, "");
}

/** Says something for a few seconds: by default, that the server gave no answer. @param {string | null} [text] */
export function toast(text) {
  say("toast", text ?? byId("toast")?.dataset.offline, TOAST_MS);
}

/**
 * Says, just above the finger, why its tap did nothing.
 * @param {string} why @param {MouseEvent | null} finger @param {string} [warning] It is said first.
 */
export function showIgnored(why, finger, warning = "", milliseconds = IGNORED_MS) {
  const line = byId("ignored");
  line?.style.setProperty("top", `${Math.max((finger?.clientY ?? 0) - (warning ? 96 : 72), 8)}px`);
  say("ignored", `${warning} ${line?.dataset[why]}`.trim(), milliseconds);
}

addEventListener("shown", () => {
  const parts = ["[data-announce]", "[data-announce-too]"].map(
    (part) => byId("page")?.querySelector(part)?.textContent,
  );
  say("announcer", parts.filter(Boolean).join(" "));
});
