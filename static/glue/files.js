// Lists the files that were picked or dropped, those in folders too. See pyapp/browser/uploads.py.

const MOST_FILES = 50_000; // Python refuses more, so there is no need to find them all.

function listing(pairs) {
  pairs.sort(([a], [b]) => (a.includes("/") && b.includes("/") ? (a < b ? -1 : 1) : 0));
  const files = pairs.map(([, file]) => file);
  return { files, paths: pairs.map(([path]) => path), sizes: files.map((file) => file.size) };
}

async function walk(entry, pairs) {
  if (entry.isFile) return pairs.push([entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]);
  if (entry.name === ".git") return;
  const reader = entry.createReader();
  while (pairs.length <= MOST_FILES) {
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (!some.length) break;
    await Promise.all(some.map((each) => walk(each, pairs).catch(() => pairs.push([each.fullPath.slice(1), UNREADABLE]))));
  }
}

const UNREADABLE = { size: 0, arrayBuffer: () => Promise.reject() };

export const picked = async (files) => listing([...files].map((file) => [file.webkitRelativePath || file.name, file]));

export async function dropped({ items, files }) {
  // The browser forgets these once the event is over.
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return picked(files);
  const pairs = [];
  document.documentElement.setAttribute("data-loading", "");
  await Promise.allSettled(entries.map((entry) => walk(entry, pairs)));
  document.documentElement.removeAttribute("data-loading");
  return listing(pairs);
}
