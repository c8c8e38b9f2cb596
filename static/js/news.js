// Tells a player what concerns them. The server marks it; whatever it marks at first is old.

const MOST_NEWS = 2;
const logTab = document.getElementById("show-log");

let told;
const marked = (kind) => [...document.querySelectorAll(`#overlay [data-${kind}]`)];

function tellNews() {
  told ??= new Set(marked("news").map((each) => each.dataset.news));
  // Under a dialog it would go unseen.
  if (document.querySelector("dialog[open]")) return;
  const fresh = marked("news").filter((each) => !told.has(each.dataset.news));
  if (!fresh.length) return;
  fresh.forEach((each) => told.add(each.dataset.news));
  tray.querySelectorAll("[data-news]").forEach((each) => each.remove());
  tray.prepend(...fresh.slice(-MOST_NEWS).map((each) => Object.assign(each.cloneNode(true), { hidden: false })));
  clearTrayLater();
}

function markWhispers() {
  const last = marked("whisper").at(-1)?.dataset.news;
  if (last && (logTab?.checked || location.pathname.endsWith("/log/"))) sessionStorage.whisperRead = last;
  document.body.classList.toggle("whispered", Boolean(last) && last !== sessionStorage.whisperRead);
}

refresher.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  tellNews();
  markWhispers();
});
document.addEventListener("close", () => told && tellNews(), true);
logTab?.addEventListener("change", markWhispers);
