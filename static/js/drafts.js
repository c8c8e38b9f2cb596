// Keeps what is typed in this browser until it is saved, so that a closed tab loses nothing.

const draftForm = document.querySelector("[data-draft]");
const draftKey = `draft:${draftForm.dataset.draft}`;
// The version is kept too, so that an old draft cannot overwrite a newer file unnoticed.
const DRAFT_FIELDS = ["version", "title", "kind", "tags", "aliases", "body"];

const typed = () => DRAFT_FIELDS.map((name) => draftForm.elements[name].value);
const asLoaded = typed();
const differs = (values) => values.some((value, at) => at > 0 && value !== asLoaded[at]);

const kept = JSON.parse(localStorage.getItem(draftKey));
if (kept && differs(kept)) {
  DRAFT_FIELDS.forEach((name, at) => (draftForm.elements[name].value = kept[at]));
  document.getElementById("recovered").hidden = false;
}

draftForm.addEventListener("input", () => {
  if (differs(typed())) localStorage.setItem(draftKey, JSON.stringify(typed()));
  else localStorage.removeItem(draftKey);
});

draftForm.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("HX-Redirect")) localStorage.removeItem(draftKey);
});

draftForm.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-drops-draft]")) return;
  localStorage.removeItem(draftKey);
  if (!target.href) location.assign(location.href);
});
