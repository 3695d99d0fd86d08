// Stops a form that the server would refuse unread, so that what was typed stays on the page.
// These are MOST_URL_ENCODED_BYTES in annotate/middleware.py, and DATA_UPLOAD_MAX_MEMORY_SIZE.
const MOST_URL_ENCODED_BYTES = 1e6;
const MOST_MULTIPART_TEXT_BYTES = 20e6;

function showNotice(form, text) {
  form.querySelector("[data-limit]")?.remove();
  if (!text) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  notice.dataset.limit = "";
  notice.setAttribute("role", "alert");
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

export function refuseIfTooLong(form) {
  // A browser sends each line break as two characters.
  const typed = [...new FormData(form)]
    .filter(([, value]) => typeof value === "string")
    .map(([name, value]) => [name, value.replace(/\r?\n/g, "\r\n")]);
  const tooLong =
    form.enctype === "multipart/form-data"
      ? new Blob(typed.flat()).size > MOST_MULTIPART_TEXT_BYTES
      : new URLSearchParams(typed).toString().length > MOST_URL_ENCODED_BYTES;
  showNotice(form, tooLong && gettext("This text is too long to send. It is still here, so you can shorten it."));
  return tooLong;
}

document.addEventListener("change", async ({ target }) => {
  const { mostBytes, mostFiles } = target.dataset;
  if (!mostBytes) return;
  const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
  const tooMuch = bytes > mostBytes || target.files.length > mostFiles;
  const limit = gettext("One upload may hold %(files)s files and %(megabytes)s MB. Choose fewer.");
  const values = { files: mostFiles, megabytes: mostBytes / 1e6 };
  target.setCustomValidity(tooMuch ? interpolate(limit, values, true) : "");
  target.reportValidity();
  // With no room for an upload, the web server drops the connection before Riyu can say why.
  const health = await fetch("/healthz").then(
    (response) => response.text(),
    () => "",
  );
  showNotice(
    target.form,
    health.includes("disk is full") &&
      gettext("The server's disk is full, so an upload will fail. Ask whoever runs the site to make room."),
  );
});
