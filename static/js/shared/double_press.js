// A decision loads the next page, where the second half of a double press must decide nothing.
const STORAGE_KEY = "riyu-just-decided";
// Nobody reads a judgment, or weighs a dispute, in less.
const SEEN_AFTER_MS = 1000;
const { dataset } = document.body;

export const isSeen = () => !("unseen" in dataset);

export function guardNextPage() {
  sessionStorage.setItem(STORAGE_KEY, "yes");
}

// Whoever edits a page has seen it, however soon.
export function markSeen() {
  delete dataset.unseen;
}

if (sessionStorage.getItem(STORAGE_KEY)) {
  sessionStorage.removeItem(STORAGE_KEY);
  dataset.unseen = "";
  setTimeout(markSeen, SEEN_AFTER_MS);
}
