// Keeps the page current: any new log entry makes it fetch itself again.

const refresher = document.getElementById("refresher");
const offline = document.getElementById("offline");
const RETRY_MS = 3000;
const CLOCK_MS = 60000;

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
  stream.onopen = () => {
    offline.hidden = true;
    refresh();
  };
  stream.onerror = () => {
    disconnect();
    offline.hidden = false;
    retry = setTimeout(connect, RETRY_MS);
    // The stream also ends on being removed or signed out, which only the page can tell.
    refresh();
  };
}

refresher.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if ([403, 404].includes(xhr.status)) location.reload();
});
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", connect);
setInterval(() => document.hidden || refresh(), CLOCK_MS);
