// Puts a table's own times into a handout. They come in its address, as in `#potion=7`.

export function showHouseTimes(handout, address) {
  const times = new URLSearchParams(new URL(address).hash.slice(1));
  for (const each of handout.querySelectorAll("[data-time]")) {
    const time = times.get(each.dataset.time);
    if (/^\d\d?$/.test(time)) each.textContent = time;
  }
}
