// The pocket edition. The last page is painted from storage while Python starts.
import * as page from "../scripts/page.js";
import { here, start } from "../scripts/shell.js";
import * as storage from "../scripts/storage.js";
import * as carrier from "./carrier.js";
import { say } from "./offline.js";

const LAST_PAGE = "turtleking:last-page";
const WORTH_PAINTING = ["home", "play", "finish"];
const RELEASE = import.meta.url;
let lastAnswer = "";

async function send(request) {
  const answer = await carrier.send(request);
  if (answer.status === 200) lastAnswer = answer.text;
  return answer;
}

page.whenShown(({ dataset: { screen, path } }) => {
  if (WORTH_PAINTING.includes(screen) && lastAnswer.includes(`data-path="${path}"`)) {
    storage.set(LAST_PAGE, { release: RELEASE, path, html: lastAnswer });
  }
  // A stored picture of the felt could show a card that has been covered since.
  if (screen === "felt") storage.set(LAST_PAGE, { path });
});

function showLoading() {
  const wishes = [storage.get(carrier.LANGUAGE), ...navigator.languages.map((tag) => tag.split("-")[0]), "en"];
  const screens = [...page.current().children];
  wishes.map((wish) => screens.find((screen) => screen.lang === wish)).find(Boolean).hidden = false;
}

async function launch() {
  const last = storage.get(LAST_PAGE);
  if (last && !location.hash && last.path !== "/") history.pushState(null, "", `#${last.path}`);
  const shell = start({ root: "#", send, watch: carrier.watch });
  if (last?.release === RELEASE && last.path === here()) page.open(page.parse(last.html));
  else showLoading();

  const path = here();
  const answer = await shell.fetchPage({ method: "GET", path });
  if (!answer.page) say("broken");
  else if (path !== here()) return;
  else if ("live" in page.current().dataset) page.update(answer.page);
  else page.open(answer.page);
}

launch();
