// Installs the service worker, and offers a new release once all of it has arrived.
const bar = document.getElementById("update");
const workers = navigator.serviceWorker;

async function watch() {
  const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
  if (!registration) return;

  // On a first visit the worker that arrives holds the release that is already running.
  const offerIfWaiting = () => {
    if (registration.waiting && registration.active) bar.hidden = false;
  };
  const followInstall = () => registration.installing?.addEventListener("statechange", offerIfWaiting);
  registration.addEventListener("updatefound", followInstall);
  followInstall();
  offerIfWaiting();

  document.getElementById("update-later").addEventListener("click", () => (bar.hidden = true));
  document.getElementById("update-reload").addEventListener("click", () => {
    const { waiting } = registration;
    if (!waiting) return location.reload(); // Another tab has switched already.
    waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
    waiting.postMessage("activate");
  });

  // An installed app may stay open for weeks, so look again whenever it comes to the front.
  const check = () => registration.update().catch(() => {}); // Being offline is no error.
  addEventListener("focus", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  check();
}

// Plain http, and some private windows, have no service workers. The page then works online only.
if (workers) await watch();
