// A guest who pops up is heard too.
import { current, whenShown } from "../../../client/page.js";
import * as sound from "../../../client/sound.js";
import { play } from "../../play/scenes/sounds.js";

let before = Infinity;

function follow() {
  const count = Number(current().dataset.guests ?? 0);
  sound.wake();
  if (count > before) play("arrival");
  before = count;
}

whenShown(follow);
follow();
