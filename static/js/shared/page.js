// What any page may ask for with a data attribute.
import { copy } from "./clipboard.js";
import { guardNextPage, isSeen } from "./double_press.js";
import "./htmx_failures.js";
import { refuseIfTooLong } from "./form_limits.js";
import "./keys.js";
import "./message_draft.js";
import "./time_zone.js";

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { opens, copies, prints } = button.dataset;
  if (opens) document.getElementById(opens).showModal();
  if (copies) copy(document.getElementById(copies).value, button);
  if (prints !== undefined) print();
});

document.addEventListener("change", ({ target }) => {
  const name = target.dataset?.ticksAll;
  if (!name) return;
  for (const box of target.form.querySelectorAll(`[name="${name}"]:enabled`)) box.checked = target.checked;
});

const addressesJustPosted = new Set();
document.addEventListener("submit", (event) => {
  const form = event.target;
  // A form that htmx has taken over leaves the page where it is.
  if (form.getAttribute("method") !== "post" || event.defaultPrevented) return;
  const address = form.getAttribute("action");
  const decides = "decides" in form.dataset;
  const isRepeat = addressesJustPosted.has(address) || (decides && !isSeen());
  if (isRepeat || refuseIfTooLong(form) || (form.dataset.confirm && !confirm(form.dataset.confirm))) {
    event.preventDefault();
    return;
  }
  // A double click sends once. The guard lapses in case the request was stopped.
  addressesJustPosted.add(address);
  setTimeout(() => addressesJustPosted.delete(address), 2000);
  if (decides) guardNextPage();
});

// The browser knows the address that people really use, whatever proxy stands between.
for (const field of document.querySelectorAll("[data-path]")) {
  field.value = location.origin + field.dataset.path;
}
