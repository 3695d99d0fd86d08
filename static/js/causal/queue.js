// The cards to show: what the server last said, with the decisions that it has yet to hear of.
const MOST_RECENT_CARDS = 5;
const ACTIONS = { skip: "skip", "": "undo" };

// The card after a choice, and the request that makes it. The choice "" is an undo.
export function applyChoice(card, choice, { comment, unsure, seconds, newCut, reason }) {
  const action = newCut ? "recut" : (ACTIONS[choice] ?? "answer");
  const label = action === "answer" ? choice : "";
  const body = { revision: card.revision, action, label, comment, unsure, seconds, reason, ...newCut };
  const isAnswered = card.choice && card.choice !== "skip";
  const previous = isAnswered
    ? { choice: card.choice, comment: card.comment, unsure: card.unsure, reason: card.reason }
    : card.previous;
  const change = action === "undo" ? { ...card.previous, previous: undefined } : { previous };
  // A re-cut changes other cards too, and a restored answer goes back to its place in the history.
  const reorders = Boolean(newCut || card.recut || (action === "undo" && card.previous));
  const after = { ...card, choice, comment, unsure, reason, ...change, recut: Boolean(newCut), reorders };
  return [{ ...after, revision: card.revision + 1 }, body];
}

export function expectedQueue(queue, unsaved) {
  let { cards, recent } = queue;
  for (const card of unsaved) {
    const others = (list) => list.filter(({ id }) => id !== card.id);
    cards = card.reorders ? [] : others(cards);
    recent = others(recent);
    if (card.choice) recent.unshift(card);
    else cards.unshift(card);
    // A set's skipped card returns at the end of the set.
    if (card.choice === "skip" && card.set) cards.splice(cards.findLastIndex(({ set }) => set) + 1, 0, card);
  }
  return { cards, recent: recent.slice(0, MOST_RECENT_CARDS) };
}

// The reply to a first answer holds only the next cards. The rest follows from that answer.
export function queueAfterReply(queue, reply, savedCard) {
  if (reply.standing) return reply;
  // A page that was loaded after a lost reply has counted the answer already.
  if (queue.recent.some(({ id }) => id === savedCard.id)) return { ...queue, cards: reply.cards };
  const { done, left, assigned } = queue.standing;
  // Assigned items come first in the queue.
  const standing = {
    ...queue.standing,
    done: done + 1,
    left: Math.max(0, left - 1),
    assigned: Math.max(0, assigned - 1),
  };
  // Only the server knows how many of the decisions that this one replaced had arrived.
  const saved = { ...savedCard, revision: reply.revision };
  return { cards: reply.cards, recent: [saved, ...queue.recent].slice(0, MOST_RECENT_CARDS), standing };
}
