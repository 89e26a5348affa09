// Tells the server that a keeper is at the party, for as long as their screen is on.
import { toast } from "../../../client/notices.js";
import { current, whenShown } from "../../../client/page.js";
import { send } from "../../../client/server.js";

const EVERY_MS = 10_000;
const NO_LONGER_KEPT = [403, 404];

/** @type {string | undefined} */
let path;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let told = "";

export function start() {
  whenShown(follow);
  follow(current());
  document.addEventListener("visibilitychange", () => document.hidden || call());
}

/**
 * The rules, a form, a tournament's game or a page from the phone's engine may say nothing of the
 * party, and then changes nothing.
 * @param {HTMLElement} page
 */
function follow({ dataset }) {
  const before = path;
  const isOtherTable = dataset.revision && !dataset.wayBack && !("fromPhone" in dataset);
  const isElsewhere = dataset.screen === "home" || isOtherTable;
  if (dataset.presence || isElsewhere) path = dataset.live === "/tv" ? undefined : dataset.presence;
  if (path !== before || "away" in dataset) call();
}

async function call() {
  clearTimeout(timer);
  const asked = path;
  if (!asked || document.hidden) return;
  timer = setTimeout(call, EVERY_MS);
  const { live, wayBack, game } = current().dataset;
  // The host's forms, such as the list of guests, are at the tournament's address.
  const isElsewhere = live === undefined && asked === `/g/${game}/here`;
  const query = isElsewhere ? "?elsewhere=1" : "";
  const answer = await send({ method: "POST", path: asked + query }).catch(() => null);
  if (path === asked && NO_LONGER_KEPT.includes(Number(answer?.status))) path = undefined;
  const asks = (answer?.status === 200 && (wayBack || isElsewhere) && answer.text) || "";
  if (asks && asks !== told) toast(asks);
  told = asks;
}
