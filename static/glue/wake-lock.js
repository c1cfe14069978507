// Keeps the screen on. A browser may refuse, and drops the lock whenever the page is hidden.
let lock = null;

export function keepAwake(wanted) {
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
