// What is typed into a form is kept in this tab until the desk has saved it, and is put back after a
// redraw, a refusal or a lapsed sign-in. A form or a field opts out with data-no-draft.

const user = document.querySelector("meta[name=user]").content;
const NOT_KEPT = "button, fieldset, [type=submit], [type=hidden], [type=password], [type=file], [data-no-draft], [data-no-draft] *";
const REFUSED = ".notice.error[role=alert], .messagelist .error, .error-summary, .errornote, [data-not-saved]";

// By form: { edits: { control: { value, asShown } }, action, page, title, isSent, isLeft }.
let owner, drafts;

function load() {
  ({ owner = user, drafts = {} } = JSON.parse(sessionStorage.getItem("drafts")) ?? {});
  if (user && owner !== user) [owner, drafts] = [user, {}];
}

function store() {
  try {
    sessionStorage.setItem("drafts", JSON.stringify({ owner, drafts }));
  } catch {
    // Storage is full. The drafts still last through a redraw.
  }
}

const postingForms = () => [...document.querySelectorAll("form[method=post i]")];
const controlsOf = (form) => [...form.elements].filter((control) => control.name && !control.matches(NOT_KEPT) && !form.matches(NOT_KEPT));
const nameOf = (control) => (control.type === "checkbox" ? `${control.name}=${control.value}` : control.name);
const asShownOf = ({ form, name }) => form.querySelector(`[name=as_shown][value^="${CSS.escape(name)}:"]`);

function actionOf(form) {
  const { pathname, search } = new URL(form.getAttribute("action") ?? "", location);
  return pathname + search;
}

function keyOf(form) {
  const label = (one) => `${actionOf(one)} ${one.getAttribute("id") ?? one.getAttribute("aria-labelledby") ?? ""}`;
  return `${label(form)} ${postingForms().filter((other) => label(other) === label(form)).indexOf(form)}`;
}

function read(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.type === "radio") return control.form.elements[control.name].value;
  return control.type === "select-multiple" ? [...control.selectedOptions].map(({ value }) => value).join("\n") : control.value;
}

function write(control, value) {
  if (control.type === "checkbox") control.checked = value;
  else if (control.type === "radio") control.checked = control.value === value;
  else if (control.type === "select-multiple") for (const option of control.options) option.selected = value.split("\n").includes(option.value);
  else control.value = value;
}

function remember({ target: control }) {
  const form = control.form;
  if (!user || !postingForms().includes(form) || !controlsOf(form).includes(control)) return;
  const draft = (drafts[keyOf(form)] ??= { edits: {}, action: actionOf(form) });
  Object.assign(draft, { page: location.pathname + location.search, title: document.title.replace(" · FOIA Desk", ""), isSent: false });
  draft.edits[nameOf(control)] = { value: read(control), asShown: asShownOf(control)?.value };
  store();
}

// Returns whether anything had to be put back.
function restore(form, { edits }) {
  let isChanged = false;
  for (const control of controlsOf(form)) {
    const edit = edits[nameOf(control)];
    if (!edit || read(control) === edit.value) continue;
    write(control, edit.value);
    // The edit was made to the value shown then, so the desk can still tell that a colleague has changed it.
    if (edit.asShown && asShownOf(control)) asShownOf(control).value = edit.asShown;
    control.closest("details")?.setAttribute("open", "");
    isChanged = true;
  }
  return isChanged;
}

// The desk drew the form again with what was sent, and may have reworded it.
function adopt(form, { edits }) {
  for (const control of controlsOf(form)) {
    if (nameOf(control) in edits) edits[nameOf(control)] = { value: read(control), asShown: asShownOf(control)?.value };
  }
}

function discard(form) {
  delete drafts[keyOf(form)];
  store();
}

function notice(text, tag, properties) {
  const paragraph = Object.assign(document.createElement("p"), { className: "notice warning draft", role: "status" });
  paragraph.append(`${text} `, Object.assign(document.createElement(tag), properties));
  return paragraph;
}

function offerToDiscard(form) {
  const onclick = () => (discard(form), location.reload());
  const button = { type: "button", className: "link", textContent: "Discard it", onclick };
  form.before(notice("What you typed here was kept. It is not saved yet.", "button", button));
}

function onArrival() {
  const [{ type, redirectCount } = {}] = performance.getEntriesByType("navigation");
  const isAnswer = type === "navigate" && Boolean(user) && !document.querySelector("[data-not-saved]");
  const isSaved = isAnswer && redirectCount > 0 && !document.querySelector(REFUSED);
  const forms = new Map(postingForms().map((form) => [keyOf(form), form]));
  for (const [key, draft] of Object.entries(drafts)) {
    const form = forms.get(key);
    const isAnswered = draft.isSent && isAnswer && !redirectCount && draft.action === location.pathname + location.search;
    if (draft.isSent && isSaved) delete drafts[key];
    else if (form && isAnswered) adopt(form, draft);
    else if (form) restore(form, draft) ? offerToDiscard(form) : delete drafts[key];
    else if (draft.isLeft && isSaved) {
      const link = { href: draft.page, textContent: "Go back to it" };
      document.querySelector("main").prepend(notice(`What you typed on “${draft.title}” is not saved yet.`, "a", link));
    }
    // A page that asks "are you sure?" has no such form, and its answer saves what was sent.
    Object.assign(draft, { isSent: isAnswered && !form, isLeft: false });
  }
  store();
}

export const editsIn = (form) => ({ ...drafts[keyOf(form)]?.edits });

// Edits made since `saved` was taken from `editsIn` stay.
export function forgetSaved(form, saved) {
  const edits = drafts[keyOf(form)]?.edits ?? {};
  for (const name in saved) if (edits[name] === saved[name]) delete edits[name];
  store();
}

export const isRefusal = (html) => Boolean(new DOMParser().parseFromString(html, "text/html").querySelector(REFUSED));

document.addEventListener("input", remember);
document.addEventListener("submit", ({ target: sent, defaultPrevented }) => {
  if (defaultPrevented) return;
  if (sent.matches("[data-signs-out]")) drafts = {};
  for (const form of postingForms()) {
    const draft = drafts[keyOf(form)];
    if (draft) Object.assign(draft, { isSent: form === sent, isLeft: Object.keys(draft.edits).length > 0 });
  }
  store();
});
document.addEventListener("click", ({ target }) => {
  if (target.matches("form a") && target.textContent === "Cancel") discard(target.closest("form"));
});
document.addEventListener("htmx:afterSwap", () => {
  for (const form of postingForms()) if (drafts[keyOf(form)]) restore(form, drafts[keyOf(form)]);
});
window.addEventListener("pageshow", ({ persisted }) => persisted && load());
load();
onArrival();
