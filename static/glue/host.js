// Passes messages to and from the window that opened or framed this page, which may be Foundry's.
// Python never holds that window, since a browser refuses nearly every question about one of another origin.
export const isFramed = () => parent !== window;
const host = isFramed() ? parent : opener;

export function watchHost(hear) {
  if (!host) return;
  addEventListener("message", ({ source, origin, data }) => {
    if (source === host && typeof data === "string" && data.startsWith('{"segue":"link"')) hear(origin, data);
  });
}

export const tellHost = (text, origin) => host?.postMessage(text, origin);
