// Time spent with the page in view.
let banked = 0;
let since = document.hidden ? null : performance.now();

document.addEventListener("visibilitychange", () => {
  banked = seconds();
  since = document.hidden ? null : performance.now();
});

export function seconds() {
  return banked + (since === null ? 0 : (performance.now() - since) / 1000);
}

export function restart(from = 0) {
  banked = from;
  since = document.hidden ? null : performance.now();
}
