// Keeps each sheet as it was last seen, to show when there is no connection.

const ASSETS = [
  "{% static 'css/base.css' %}",
  "{% static 'css/forms.css' %}",
  "{% static 'css/sheet.css' %}",
  "{% static 'css/print.css' %}",
  "{% static 'django_htmx/htmx-2.min.js' %}",
  "{% static 'vendor/idiomorph-ext.min.js' %}",
  "{% static 'js/page.js' %}",
  "{% static 'js/requests.js' %}",
  "{% static 'js/live.js' %}",
  "{% static 'js/news.js' %}",
];
const SHEET = /^\/characters\/\w+\/$/;

addEventListener("install", (event) => {
  // Kept sheets name the last release's assets, so they go with them.
  const renew = async () => {
    await Promise.all(["assets", "sheets"].map((name) => caches.delete(name)));
    await (await caches.open("assets")).addAll(ASSETS);
    await skipWaiting();
  };
  event.waitUntil(renew());
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

async function lastSeen(path) {
  const sheets = await caches.open("sheets");
  const newest = (await sheets.keys()).at(-1);
  const kept = await sheets.match(SHEET.test(path) ? path : (newest ?? path));
  if (!kept) return Response.error();
  const page = (await kept.text()).replace("<body ", "<body data-offline ");
  return new Response(page, { headers: kept.headers });
}

async function sheet(request, path) {
  const response = await fetch(request);
  const sheets = await caches.open("sheets");
  if (response.status < 500) await sheets.delete(path);
  if (response.ok && !response.headers.has("HX-Refresh")) {
    await sheets.put(path, new Response(await response.clone().blob(), { headers: response.headers }));
  }
  return response;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const opening = request.mode === "navigate";
  if (["/sign-out/", "/sign-in/"].includes(path)) {
    event.waitUntil(caches.delete("sheets"));
  } else if (ASSETS.includes(path)) {
    event.respondWith(caches.match(path).then((kept) => kept ?? fetch(request)));
  } else if (SHEET.test(path)) {
    event.respondWith(sheet(request, path).catch(() => (opening ? lastSeen(path) : Response.error())));
  } else if (opening && path === "/") {
    event.respondWith(fetch(request).catch(() => lastSeen(path)));
  }
});
