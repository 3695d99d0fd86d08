// Edits that have not been approved, kept in the browser for each review.
const storageKeyOf = (review) => `riyu-draft-${review}`;
const storedDraft = (review) => JSON.parse(localStorage.getItem(storageKeyOf(review)));

export function readDraft(review, stamp, revision) {
  const draft = storedDraft(review);
  return draft?.stamp === stamp || draft?.fitsRevision === revision ? draft : null;
}

export function writeDraft(review, draft) {
  localStorage.setItem(storageKeyOf(review), JSON.stringify(draft));
}

// For an entry that was saved. Only an approval holds the edits; after any other, an undo wants them.
export function updateDraftAfter({ card }, revision) {
  if (card.kind === "approve") localStorage.removeItem(storageKeyOf(card.id));
  // Taking back repeats the answer that stood, which changes its stamp and not its content.
  const kept = card.kind === "take-back" && storedDraft(card.id);
  if (kept) writeDraft(card.id, { ...kept, fitsRevision: revision });
}
