// Tells the server the reader's time zone, in which it then writes every time.
// The cookie is short-lived, so that a traveller's first page is never silently in the old zone.
const LIFETIME_SECONDS = 1800;

function tellZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const minutesEast = -new Date().getTimezoneOffset();
  document.cookie = `time_zone=${timeZone}|${minutesEast}; path=/; max-age=${LIFETIME_SECONDS}; samesite=lax`;
}

tellZone();
setInterval(tellZone, 60000);
addEventListener("focus", tellZone);
