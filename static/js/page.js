// What every page shares: the dialog, the tray of results, errors and a few small controls.
// No game rule lives here: the server works out everything that is shown.

const dialog = document.getElementById("dialog");
const tray = document.getElementById("tray");
const TRAY_MS = 7000;

// A refresh from the server never undoes what someone has typed, chosen, opened or rolled.
const USERS_OWN = {
  INPUT: ["value", "checked"],
  TEXTAREA: ["value"],
  OPTION: ["selected"],
  DETAILS: ["open"],
  DIALOG: ["open"],
};
Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated: (name, node) =>
    node.type === "hidden" || node.readOnly || !USERS_OWN[node.tagName]?.includes(name),
  beforeNodeMorphed: (node) => !node.classList?.contains("slot"),
});

let trayTimer;
function clearTrayLater() {
  clearTimeout(trayTimer);
  const delay = tray.querySelector("[hx-post]") ? TRAY_MS * 2 : TRAY_MS;
  trayTimer = setTimeout(() => tray.matches(":focus-within") || tray.replaceChildren(), delay);
}

function showReceipt(source) {
  if (dialog.contains(source)) dialog.close();
  document.querySelectorAll("main .errors, .slot").forEach((box) => box.replaceChildren());
  for (const verdict of tray.querySelectorAll("[data-slot]")) {
    verdict.remove();
    document.getElementById(verdict.dataset.slot)?.append(verdict);
  }
  clearTrayLater();
  htmx.trigger(document.body, "changed");
}

// An error leaves the form exactly as it was typed.
function showError(source, message) {
  const box = (source.closest("form") ?? source.closest("dialog"))?.querySelector(".errors");
  if (box) {
    box.textContent = message;
    if (!source.hidden) box.scrollIntoView({ block: "nearest" });
    return;
  }
  const notice = Object.assign(document.createElement("p"), { textContent: message });
  notice.className = "receipt refused";
  tray.replaceChildren(notice);
  clearTrayLater();
}

const IN_FULL = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };

function localiseTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    const today = moment.toDateString() === new Date().toDateString();
    const style = "long" in time.dataset ? IN_FULL : today ? { timeStyle: "short" } : { dateStyle: "medium" };
    time.textContent = moment.toLocaleString([], style);
  }
  for (const input of document.querySelectorAll("[data-moment]")) {
    const moment = new Date(input.dataset.moment);
    input.defaultValue = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
  }
}

// A handout opens over whatever is there, a half-filled form included, and leaves it be.
function showHandout() {
  const handout = document.querySelector(".handout:not([open])");
  if (!handout || handout.putAway) return;
  handout.addEventListener("close", () => (handout.putAway = true));
  // If the server never heard, the handout comes back with the connection.
  handout.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful || handout.remove());
  handout.showModal();
}

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target === tray) showReceipt(detail.requestConfig.elt);
  if (target === dialog && !dialog.open) dialog.showModal();
  if (target === dialog) dialog.querySelector("[autofocus]")?.focus();
  localiseTimes();
  showHandout();
});

document.addEventListener("change", ({ target: { form } }) => form?.matches("[data-submits]") && form.submit());

// Drafts may hold secrets, and the next person to use this browser may be a player.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-signs-out]") || !localStorage.length) return;
  if (confirm("Signing out discards the drafts that you have not saved.")) localStorage.clear();
  else event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
  if (tray.contains(target) && !button) tray.replaceChildren();
  if (button?.matches("[data-close]")) dialog.close();
  if (button?.matches("[data-print]")) print();
  if (button?.dataset.step) {
    const input = button.parentElement.querySelector("input");
    input.stepUp(button.dataset.step);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (button?.matches("[data-copy]")) {
    // The async clipboard is missing over plain HTTP, which is how a home network is served.
    button.parentElement.querySelector("input").select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
});

// Scrolling on means that the result has been read.
document.addEventListener("touchmove", ({ target }) => {
  if (!tray.contains(target) && !tray.querySelector("[hx-post]")) tray.replaceChildren();
});

// A form with a `data-left` figure counts it down as its boxes are filled.
document.addEventListener("input", ({ target: { form } }) => {
  const left = form?.querySelector("[data-left]");
  if (!left) return;
  const boxes = [...form.querySelectorAll(".stepper input")];
  left.textContent = boxes.reduce((rest, box) => rest - Number(box.value), left.dataset.left);
});

// What is ticked stays in sight, so that nothing is sent unseen.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-narrows]")) return;
  const wanted = target.value.trim().toLowerCase();
  for (const choice of target.nextElementSibling.children) {
    choice.hidden = !choice.control.checked && !choice.textContent.toLowerCase().includes(wanted);
  }
});

localiseTimes();
showHandout();
// Browsers offer this only over HTTPS, or on the server's own machine.
navigator.serviceWorker?.register("/service-worker.js");
