// On the page of an empty queue, sends the gists that a closed tab left unsaved.
import { openOutbox, showFailure, showRefusal } from "../shared/requests.js";
import { updateDraftAfter } from "./drafts.js";

let wasRefused = false;
const outbox = openOutbox(document.getElementById("sending").dataset.url, ({ data, refused }, entry) => {
  showFailure(outbox);
  wasRefused ||= Boolean(refused);
  if (refused && entry) showRefusal(`${refused} (${entry.card.citation})`);
  if (data && entry) updateDraftAfter(entry, data.revision);
  if (!outbox.waiting.length && !wasRefused) location.reload();
});
document.getElementById("retry").addEventListener("click", () => outbox.send());
if (outbox.waiting.length) outbox.send();
