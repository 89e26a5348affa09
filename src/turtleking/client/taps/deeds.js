// A deed belongs to its moment, such as a peek or a shout. It is sent once and never queued.
import { toast } from "../notices.js";

export async function send(path, shell) {
  const answer = await shell.change(path, new URLSearchParams());
  if (answer.isMade) return;
  toast(answer.page?.querySelector("[data-problem]")?.textContent);
  dispatchEvent(new Event("refused"));
  shell.refresh();
}
