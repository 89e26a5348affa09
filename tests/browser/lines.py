"""Text as the browser has laid it out."""

# The form of each name that is in view, with "…" after a line that is cut. See names.css.
SHOWN_NAMES = """(boxes) => boxes.map((box) => {
  const forms = [...box.querySelectorAll("[data-form]")];
  const shown = forms.find((form) => !(form.firstElementChild?.offsetWidth > 1));
  if (!shown?.dataset.cut) return shown?.dataset.form ?? box.textContent;
  const style = getComputedStyle(shown, "::before");
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const room = parseFloat(style.width) + 0.5;
  const cut = (line) => {
    if (pen.measureText(line).width <= room) return line;
    while (line && pen.measureText(`${line}…`).width > room) line = line.slice(0, -1);
    return `${line}…`;
  };
  return shown.dataset.cut.split("\\n").map(cut).join("\\n") + shown.dataset.form;
})"""

# An address, or a word of more than twenty letters, may have no other way to fit.
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range(), broken = [];
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest(".unseen, .whole, textarea")) continue;
    for (const { 0: word, index } of text.data.matchAll(/[^\\s-]+/g)) {
      if (word.length > 20 || /[/–\\u2e80-\\ud7ff]/.test(word)) continue;
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, ...rest] = [...range.getClientRects()].filter(({ width }) => width);
      if (rest.some(({ top }) => top > first.top + first.height / 2)) broken.push(word);
    }
  }
  return broken;
}"""
