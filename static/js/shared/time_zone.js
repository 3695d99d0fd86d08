// Tells the server the reader's time zone, in which it then writes every time.
// The cookie is short-lived, so that a traveller's first page is never silently in the old zone.
const LIFETIME_SECONDS = 1800;

function writeZoneCookie() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const minutesEast = -new Date().getTimezoneOffset();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API exists only over HTTPS.
  document.cookie = `time_zone=${timeZone}|${minutesEast}; path=/; max-age=${LIFETIME_SECONDS}; samesite=lax`;
}

writeZoneCookie();
setInterval(writeZoneCookie, 60000);
addEventListener("focus", writeZoneCookie);
