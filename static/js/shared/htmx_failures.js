// Says when an htmx request fails, and keeps what it should have replaced from looking current.
const TIMEOUT_MS = 45000;
// For each element whose last request failed: its notice, and the part that is out of date.
const failures = new WeakMap();

function clearFailure(source) {
  const { notice, target } = failures.get(source) ?? {};
  notice?.remove();
  target?.classList.remove("outdated", "withheld");
  failures.delete(source);
}

function showFailure(source, target, reason) {
  const isSearch = source.matches("form[hx-get]");
  const isPoll = source.getAttribute("hx-trigger")?.startsWith("every");
  let outcome = gettext("That did not work.");
  if (isSearch) outcome = gettext("The search failed.");
  if (isPoll) outcome = gettext("This page is out of date, and keeps trying to refresh.");
  const text = `${outcome} ${reason} `;
  // A screen reader would announce a new notice at every poll.
  if (failures.get(source)?.text === text && isPoll) return;
  clearFailure(source);
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  notice.setAttribute("role", "alert");
  if (isSearch) {
    const retry = Object.assign(document.createElement("button"), {
      type: "button",
      textContent: gettext("Try again"),
    });
    retry.addEventListener("click", () => source.requestSubmit());
    notice.append(retry);
  }
  target.before(notice);
  if (isSearch || isPoll) target.classList.add(isSearch ? "withheld" : "outdated");
  failures.set(source, { notice, target, text });
}

function reasonOf(xhr) {
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText.slice(0, 500);
  if ([403, 404].includes(xhr.status)) return gettext("This is gone, or you may no longer see it.");
  return gettext("The server reported an error.");
}

const on = (name, handle) => document.addEventListener(`htmx:${name}`, (event) => handle(event.detail));

on("configRequest", (request) => (request.timeout ||= TIMEOUT_MS));
on("responseError", ({ requestConfig, target, xhr }) => showFailure(requestConfig.elt, target, reasonOf(xhr)));
for (const name of ["sendError", "timeout"]) {
  on(name, ({ requestConfig, target }) =>
    showFailure(requestConfig.elt, target, gettext("The server cannot be reached.")),
  );
}

// The browser itself refuses a number out of range, or half a date.
on("validation:halted", ({ elt, target, errors }) => showFailure(elt, target, errors[0].message));

on("beforeSwap", (swap) => {
  if (!swap.shouldSwap) return;
  const source = swap.requestConfig.elt;
  const wanted = source.getAttribute("hx-select");
  // A proxy's own page, say, would replace the part with nothing.
  if (wanted && !new DOMParser().parseFromString(swap.serverResponse, "text/html").querySelector(wanted)) {
    swap.shouldSwap = false;
    showFailure(source, swap.target, gettext("The server reported an error."));
  } else {
    clearFailure(source);
  }
});
