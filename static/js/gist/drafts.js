// Edits that have not been approved, kept in the browser for each review.
const storageKeyOf = (review) => `riyu-draft-${review}`;

export function readDraft(review, stamp) {
  const draft = JSON.parse(localStorage.getItem(storageKeyOf(review)));
  return draft?.stamp === stamp ? draft : null;
}

export function writeDraft(review, draft) {
  localStorage.setItem(storageKeyOf(review), JSON.stringify(draft));
}

// For an entry that was saved. Only an approval holds the edits; after any other, an undo wants them.
export function deleteDraft({ card }) {
  if (card.kind === "approve") localStorage.removeItem(storageKeyOf(card.id));
}
