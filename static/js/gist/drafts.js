// Edits that have not been approved, kept in the browser for each seat.
const nameOf = (review) => `riyu-draft-${review}`;

export function readDraft(review, stamp) {
  const draft = JSON.parse(localStorage.getItem(nameOf(review)));
  return draft?.stamp === stamp ? draft : null;
}

export function writeDraft(review, draft) {
  localStorage.setItem(nameOf(review), JSON.stringify(draft));
}

// For an entry that was saved. Only an approval holds the edits; after any other, an undo wants them.
export function forgetDraft({ card }) {
  if (card.kind === "approve") localStorage.removeItem(nameOf(card.id));
}
