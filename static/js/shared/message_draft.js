// A message that is not yet posted outlasts a reload, a settlement and signing in again.
const storageKey = `riyu-message-${document.body.dataset.account}-${location.pathname}`;
const field = () => document.querySelector("#thread textarea");

if (field()) {
  field().value ||= sessionStorage.getItem(storageKey) ?? "";
  document.addEventListener("input", ({ target }) => {
    if (target === field()) sessionStorage.setItem(storageKey, target.value);
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id === "thread") sessionStorage.removeItem(storageKey);
  });
}
