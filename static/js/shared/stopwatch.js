// Time spent with the page in view.
let earlierSeconds = 0;
let visibleSince = document.hidden ? null : performance.now();

document.addEventListener("visibilitychange", () => {
  earlierSeconds = seconds();
  visibleSince = document.hidden ? null : performance.now();
});

export function seconds() {
  return earlierSeconds + (visibleSince === null ? 0 : (performance.now() - visibleSince) / 1000);
}

export function restart(from = 0) {
  earlierSeconds = from;
  visibleSince = document.hidden ? null : performance.now();
}
