// The sheet opens with the cell at fault in view.
import { current, whenShown } from "../../../client/page.js";

function showFault() {
  const sheet = current().querySelector(".typed");
  const fault = sheet?.querySelector(".fault")?.parentElement;
  if (sheet && fault)
    sheet.scrollTo(
      fault.offsetLeft - sheet.clientWidth / 2,
      fault.offsetTop - sheet.clientHeight / 2,
    );
}

whenShown(showFault);
showFault();
