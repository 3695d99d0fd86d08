// What any page may ask for with a data attribute.
import { copy } from "./clipboard.js";
import "./keys.js";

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
  if (submitted || (form.dataset.confirm && !confirm(form.dataset.confirm))) {
    event.preventDefault();
    return;
  }
  // A double click sends once. The guard lapses in case the request was stopped.
  submitted = true;
  setTimeout(() => (submitted = false), 2000);
});

document.addEventListener("change", ({ target }) => {
  const { mostBytes, mostFiles } = target.dataset;
  if (!mostBytes) return;
  const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
  const tooMuch = bytes > mostBytes || target.files.length > mostFiles;
  const limit = gettext("One upload may hold %(files)s files and %(megabytes)s MB. Choose fewer.");
  const values = { files: mostFiles, megabytes: mostBytes / 1e6 };
  target.setCustomValidity(tooMuch ? interpolate(limit, values, true) : "");
  target.reportValidity();
});

// The browser knows the address that people really use, whatever proxy stands between.
for (const field of document.querySelectorAll("[data-path]")) {
  field.value = location.origin + field.dataset.path;
}
