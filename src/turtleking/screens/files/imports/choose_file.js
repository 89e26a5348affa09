// Names the chosen file, since the browser's own field lies unseen over the app's button.

function showChosen() {
  const input = /** @type {HTMLInputElement | null} */ (document.getElementById("file"));
  const name = document.getElementById("file-name");
  if (!input || !name) return;
  const file = input.files?.[0];
  name.textContent = file?.name ?? "";
  // A server that refuses a large upload may hang up before the browser reads why.
  const isTooLarge = Number(file?.size) > Number(input.dataset.largest);
  input.setCustomValidity(isTooLarge ? `${input.dataset.tooLarge}` : "");
}

export function start() {
  addEventListener("change", showChosen);
  addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.id === "file")) return;
    // A browser may keep the old file if one of the same name is chosen, as after mending it.
    target.value = "";
    showChosen();
  });
  showChosen();
}
