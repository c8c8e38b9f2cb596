// Sending an action exactly once, however it is tapped and whatever the network does.

const DOUBLE_TAP_MS = 350;
const RETRY_WINDOW_MS = 5 * 60 * 1000;

let lastTap = {};
// The keys of actions that have had no answer. Sending one again reuses its key, so it acts once.
const unanswered = new Map();

const isAction = ({ verb, triggeringEvent }) =>
  verb === "post" && ["click", "submit"].includes(triggeringEvent?.type);

const deedOf = ({ path, formData }) => path + new URLSearchParams(formData);

// `crypto.randomUUID` is missing over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function isChanged(control) {
  if (control.options) {
    return control.selectedIndex !== Math.max(0, [...control.options].findIndex((o) => o.defaultSelected));
  }
  return control.value !== control.defaultValue || control.checked !== control.defaultChecked;
}

// A form that has been open a while must not put back what someone else has changed meanwhile.
// A folded section is one value, such as a list, so it is sent whole or not at all.
function dropUnchanged(form, parameters) {
  const controls = [...form.querySelectorAll("input, select, textarea")];
  const valueOf = (control) => control.closest("details") ?? control.name;
  const changed = new Set(controls.filter(isChanged).map(valueOf));
  for (const control of controls) if (!changed.has(valueOf(control))) delete parameters[control.name];
}

document.addEventListener("htmx:configRequest", ({ detail: request }) => {
  // One box can serve several buttons, each of which says what to call it.
  const { as } = request.elt.dataset;
  const shared = request.elt.form?.querySelector("[data-shared]");
  if (as && shared) {
    delete request.parameters[shared.name];
    request.parameters[as] = shared.value;
  }
  if (request.elt.matches("[data-changes-only]")) dropUnchanged(request.elt, request.parameters);
  if (request.parameters.starts_at) request.parameters.zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!isAction(request)) return;
  request.headers["Idempotency-Key"] = unanswered.get(deedOf(request)) ?? newKey();
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const request = event.detail.requestConfig;
  if (!isAction(request)) return;
  const button = request.triggeringEvent.submitter ?? event.target;
  if (button === lastTap.button && event.timeStamp - lastTap.at < DOUBLE_TAP_MS) {
    event.preventDefault();
    return;
  }
  lastTap = { button, at: event.timeStamp };
  const box = document.getElementById(button.form?.dataset.clears)?.querySelector("[data-shared]");
  const sent = box?.value;
  const deed = deedOf(request);
  unanswered.set(deed, request.headers["Idempotency-Key"]);
  // Much later, the same tap is a new action rather than another try.
  const forgetting = setTimeout(() => unanswered.delete(deed), RETRY_WINDOW_MS);
  event.detail.xhr.addEventListener("load", ({ target: { status } }) => {
    if (status < 500) {
      clearTimeout(forgetting);
      unanswered.delete(deed);
    }
    if (status >= 400) lastTap = {};
    // Whatever was typed while this was on its way is the start of the next message.
    else if (box?.value.startsWith(sent)) box.value = box.value.slice(sent.length).trimStart();
  });
});

document.addEventListener("htmx:responseError", ({ target, detail: { xhr } }) => {
  if (target.matches("[data-quiet]")) return;
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showError(target, explained ? xhr.responseText : "The server failed. Try again in a moment.");
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => {
    if (target.matches("[data-quiet]")) return;
    lastTap = {};
    showError(target, "The server did not answer. Try again: it will not happen twice.");
  });
}
