// The file editor's buttons, link completion and attachments.

const editor = document.getElementById("editor");
const body = document.getElementById("body");
const names = document.getElementById("names");
const mirror = document.getElementById("mirror");
const attach = document.getElementById("attach");
const OPEN_LINK = /\[\[([^[\]|\n]{0,80})$/;

// Unlike setting the value, this can be undone, and it counts as typing.
function type(text) {
  body.focus();
  document.execCommand("insertText", false, text);
}

function wrap(opening, closing) {
  const { selectionStart: start, selectionEnd: end } = body;
  const inner = body.value.slice(start, end);
  const [before, after] = [inner.match(/^\s*/)[0], inner.trimStart().match(/\s*$/)[0]];
  type(before + opening + inner.trim() + closing + after);
  if (!inner) body.setSelectionRange(start + opening.length, start + opening.length);
  offerNames();
}

const openLink = () => body.value.slice(0, body.selectionStart).match(OPEN_LINK);

async function offerNames() {
  const link = openLink();
  if (!link) return names.replaceChildren();
  const html = await fetch(`${names.dataset.url}?q=${encodeURIComponent(link[1])}`)
    .then((reply) => (reply.ok && !reply.redirected ? reply.text() : ""))
    .catch(() => "");
  if (openLink()?.[0] !== link[0]) return;
  // Even with no answer, the names for fewer letters must go, or Enter would pick one.
  names.innerHTML = html;
  names.style.top = `${caretBottom()}px`;
  names.scrollIntoView({ block: "nearest" });
}

// A textarea does not say where its caret is, so the text before it is laid out again unseen.
function caretBottom() {
  mirror.style.width = `${body.clientWidth}px`;
  mirror.textContent = body.value.slice(0, body.selectionStart);
  const bottom = mirror.offsetHeight - body.scrollTop;
  mirror.textContent = "";
  return bottom;
}

function complete(link) {
  const end = body.selectionStart;
  const start = end - (openLink()?.[0].length ?? 0);
  body.setSelectionRange(start, body.value.startsWith("]]", end) ? end + 2 : end);
  type(link);
}

async function upload(files) {
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
  const errors = editor.querySelector(".errors");
  for (const file of files) {
    const form = new FormData();
    form.append("file", file);
    tray.replaceChildren(Object.assign(document.createElement("p"), { className: "receipt", textContent: `Sending ${file.name}…` }));
    const reply = await fetch(attach.dataset.url, { method: "POST", body: form, headers }).catch(() => null);
    const text = (await reply?.text().catch(() => null)) ?? "";
    // A proxy that refuses a large file sends a whole page.
    const explained = text && reply.headers.get("Content-Type")?.startsWith("text/plain");
    const receipt = new DOMParser().parseFromString(text, "text/html").querySelector("[data-markdown]");
    tray.replaceChildren();
    errors.textContent = receipt ? "" : `${file.name}: ${explained ? text : "The server did not take it."}`;
    if (!receipt) return;
    const midLine = /.$/.test(body.value.slice(0, body.selectionStart));
    type(`${midLine ? "\n" : ""}${receipt.dataset.markdown}\n`);
  }
}

editor.addEventListener("click", ({ target }) => {
  const { wrap: marks, link } = target.closest("button")?.dataset ?? {};
  if (marks) wrap(...marks.split(" ").map((mark) => mark.replace("\u00a0", " ")));
  if (link) complete(link);
});

editor.addEventListener("keydown", (event) => {
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    editor.querySelector(".primary").click();
  }
  const stops = [body, ...names.children];
  const at = stops.indexOf(event.target);
  const onKey = {
    ArrowDown: () => stops[at + 1]?.focus(),
    ArrowUp: () => (at ? stops[at - 1].focus() : names.replaceChildren()),
    Enter: () => complete(stops[at || 1].dataset.link),
    Escape: () => (body.focus(), names.replaceChildren()),
  }[event.key];
  if (!onKey || at < 0 || !names.children.length || event.isComposing) return;
  event.preventDefault();
  onKey();
});

editor.elements.kind.addEventListener("change", ({ target }) => {
  const { report } = body.dataset;
  if (!["", report.trim()].includes(body.value.trim())) return;
  // Typing it in would take the focus from the menu.
  body.value = target.value === "anomaly" ? report : "";
  body.dispatchEvent(new Event("input", { bubbles: true }));
});

for (const [name, source] of [["paste", "clipboardData"], ["drop", "dataTransfer"]]) {
  body.addEventListener(name, (event) => {
    const { files, types } = event[source];
    // Cells copied from a spreadsheet come with a picture of themselves.
    if (!files.length || (name === "paste" && types.includes("text/plain"))) return;
    event.preventDefault();
    upload([...files]);
  });
}

body.addEventListener("input", offerNames);
// Names on offer would otherwise be put wherever the caret has gone since.
document.addEventListener("selectionchange", () => openLink() || names.replaceChildren());
attach.addEventListener("change", () => upload([...attach.files]).then(() => (attach.value = "")));
document.getElementById("clash").addEventListener("htmx:afterSwap", ({ target }) => target.scrollIntoView({ block: "end" }));
