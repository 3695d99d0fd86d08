// On a page that sends no decisions, says that some are still to be saved.
import { describeUnsaved, openOutbox } from "./requests.js";

const notice = document.getElementById("unsent");
const { count } = openOutbox(notice.querySelector("a").pathname);
if (count && !document.getElementById("unsaved")) {
  notice.firstElementChild.textContent = describeUnsaved(count);
  notice.hidden = false;
}
