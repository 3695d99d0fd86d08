// Sends decisions, and says on the page when one was not saved.
const PATIENCE_MS = 45000;
const byId = (id) => document.getElementById(id);

// crypto.randomUUID exists only over HTTPS.
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Gives {data}; {refused}, which a retry cannot mend; or {failed}, which it may.
export async function post(url, body) {
  // Read each time: signing in again in another tab changes it.
  const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if ([401, 403].includes(response.status)) {
      return { failed: gettext("You are signed out."), signedOut: true };
    }
    if ([400, 404, 409].includes(response.status)) return { refused: (await response.json()).error };
    if (response.ok) return { data: await response.json() };
    return { failed: gettext("The server reported an error.") };
  } catch {
    return { failed: gettext("The server cannot be reached.") };
  }
}

export function showFailure(outcome) {
  byId("unsaved").hidden = !outcome?.failed;
  byId("unsaved-reason").textContent = outcome?.failed ?? "";
  byId("sign-in-again").hidden = !outcome?.signedOut;
}

export function showRefusal(reason) {
  byId("refused").hidden = !reason;
  byId("refused").textContent = reason ? `${gettext("Not saved.")} ${reason}` : "";
}

export function remarks() {
  return { comment: byId("comment").value, unsure: byId("unsure").checked };
}

export function showRemarks({ comment = "", unsure = false }) {
  byId("comment").value = comment;
  byId("unsure").checked = unsure;
}
