// Keeps the page current: any new log entry makes it fetch itself again.

const refresher = document.getElementById("refresher");
const offline = document.getElementById("offline");
const RETRY_MS = 3000;
// The server sends a heartbeat every 15 seconds, so a longer silence means a dead connection.
const SILENCE_MS = 40000;
const CLOCK_MS = 60000;

const isKeptCopy = "offline" in document.body.dataset;

let stream;
let retry;

const refresh = () => htmx.trigger(document.body, "changed");

function disconnect() {
  clearTimeout(retry);
  stream?.close();
}

function connect() {
  disconnect();
  // A browser has few connections to spare, so a hidden tab gives its own back.
  if (document.hidden) return;
  stream = new EventSource(refresher.dataset.stream);
  stream.onmessage = refresh;
  stream.onerror = lost;
  stream.addEventListener("heartbeat", listen);
  stream.addEventListener("message", listen);
  stream.onopen = () => {
    if (isKeptCopy) location.replace(refresher.getAttribute("hx-get"));
    offline.hidden = true;
    listen();
    refresh();
  };
}

function listen() {
  clearTimeout(retry);
  retry = setTimeout(lost, SILENCE_MS);
}

function lost() {
  disconnect();
  offline.hidden = false;
  retry = setTimeout(connect, RETRY_MS);
  // The stream also ends on being removed or signed out, which only the page can tell.
  refresh();
}

if (isKeptCopy) {
  offline.textContent = "Offline. This is the sheet as you last saw it.";
  offline.hidden = false;
  document.querySelectorAll("main button").forEach((button) => (button.disabled = true));
}

refresher.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if ([403, 404].includes(xhr.status)) location.reload();
});
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", lost);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", connect);
setInterval(() => document.hidden || refresh(), CLOCK_MS);
