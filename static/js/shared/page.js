// What any page may ask for with a data attribute.
import { copy } from "./clipboard.js";
import "./htmx_failures.js";
import { refuseIfTooLong } from "./form_limits.js";
import "./keys.js";
import "./time_zone.js";

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { opens, copies, prints } = button.dataset;
  if (opens) document.getElementById(opens).showModal();
  if (copies) copy(document.getElementById(copies).value, button);
  if (prints !== undefined) print();
});

let submitted = false;
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  if (submitted || refuseIfTooLong(form) || (form.dataset.confirm && !confirm(form.dataset.confirm))) {
    event.preventDefault();
    return;
  }
  // A double click sends once. The guard lapses in case the request was stopped.
  submitted = true;
  setTimeout(() => (submitted = false), 2000);
});

// The browser knows the address that people really use, whatever proxy stands between.
for (const field of document.querySelectorAll("[data-path]")) {
  field.value = location.origin + field.dataset.path;
}
