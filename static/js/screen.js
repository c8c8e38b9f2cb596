// The GM screen's own controls.

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-pick-all]")) return;
  const boxes = [...document.querySelectorAll(".card [name=characters]")];
  const all = boxes.every((box) => box.checked);
  document.querySelectorAll("[name=characters][form]").forEach((box) => (box.checked = false));
  boxes.forEach((box) => (box.checked = !all));
});

// In a long order, the GM's list follows the turn. It stays put unless the turn has moved.
let turn;
document.addEventListener("htmx:afterSettle", () => {
  const current = document.querySelector(".screen .order [aria-current]");
  const list = current?.closest("section");
  if (current?.id !== turn && list?.scrollHeight > list?.clientHeight) {
    current.scrollIntoView({ block: "nearest" });
  }
  turn = current?.id;
});

// Typing into the fields of one choice chooses it.
document.addEventListener("input", ({ target }) => {
  const choice = target.closest("[data-chooses]")?.dataset.chooses;
  if (choice && target.value) target.form.querySelector(`[type=radio][value=${choice}]`).checked = true;
});
