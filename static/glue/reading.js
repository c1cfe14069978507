// A rule's number, or a handout, opens above the page. What shows it is loaded on first use.
import { markHistory } from "./back.js";

addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-rule], a[data-handout]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const reader = await import("../manual/reader.js").catch(() => void open(link.href));
  await reader?.read(link);
  markHistory();
});
