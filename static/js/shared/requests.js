// Sends decisions, and says on the page when one was not saved.
import { Outbox } from "./outbox.js";

const TIMEOUT_MS = 45000;
const byId = (id) => document.getElementById(id);

// `url` is a project's review page. Each account has an outbox of its own there.
export function openOutbox(url, onReply) {
  const name = `riyu-outbox-${document.body.dataset.account}-${url}`;
  return new Outbox({ storage: localStorage, name, post: (path, body) => post(`${url}/${path}`, body), onReply });
}

// Gives {data}; {refused}, which a retry cannot mend; or {failed}, which it may.
export async function post(url, body) {
  // Read each time: signing in again in another tab changes it.
  const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": token,
        "X-Riyu-Account": document.body.dataset.account,
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 401) return { failed: (await response.json()).error, signedOut: true };
    if (response.status === 507) return { failed: (await response.json()).error };
    if (response.status === 403) return { failed: gettext("You are signed out."), signedOut: true };
    if ([400, 404, 409].includes(response.status)) {
      const { error, outsider } = await response.json();
      // Someone who was removed may be invited back, so their answers are kept.
      return outsider ? { failed: error } : { refused: error, stale: response.status === 409 };
    }
    if (response.ok) return { data: await response.json() };
    return { failed: gettext("The server reported an error.") };
  } catch {
    return { failed: gettext("The server cannot be reached.") };
  }
}

export function describeUnsaved(count) {
  return interpolate(
    ngettext("%s unsaved answer is kept in this browser.", "%s unsaved answers are kept in this browser.", count),
    [count],
  );
}

export function showFailure({ failure, count }) {
  byId("unsaved").hidden = !failure;
  byId("unsaved-reason").textContent = failure?.failed ?? "";
  byId("unsaved-count").textContent = failure ? describeUnsaved(count) : "";
  byId("sign-in-again").hidden = !failure?.signedOut;
}

export function showRefusal(reason, outcome = gettext("Not saved.")) {
  byId("refused").hidden = !reason;
  byId("refused").textContent = reason ? `${outcome} ${reason}` : "";
}

export function readRemarks() {
  return { comment: byId("comment").value, unsure: byId("unsure").checked };
}

// Those that the page came with.
export function storedRemarks() {
  return { comment: byId("comment").defaultValue, unsure: byId("unsure").defaultChecked };
}

export function areRemarksChanged() {
  const [shown, stored] = [readRemarks(), storedRemarks()];
  // The field drops the line breaks of a comment that was imported.
  return shown.unsure !== stored.unsure || shown.comment !== stored.comment.replace(/[\r\n]/g, "");
}

export function resetRemarks() {
  showRemarks(storedRemarks());
}

export function showRemarks({ comment = "", unsure = false }) {
  byId("comment").value = comment;
  byId("unsure").checked = unsure;
}
