// An edit to the reading is sent by itself, and the answer redraws the proposal. One edit is on its way
// at a time, no redraw comes under the officer's hands, and only a saved reading can be confirmed.

import { editsIn, forgetSaved, isRefusal } from "./drafts.js";
import { notePlace } from "./redrawing.js";

const PAUSE_MS = 400;
const reading = () => document.querySelector("form#reading");
const inReading = ({ target }) => target.form?.getAttribute("id") === "reading";

let timer, isTyping, isPressing;
let unsent; // { field } for an edit or { button } for a press, waiting its turn.
let sent; // The edits that are on their way.
let answer; // The page that came back, until it is drawn.

function guardConfirming() {
  const form = reading();
  if (!form) return;
  const isUnsaved = isTyping || sent || Object.keys(editsIn(form)).length > 0 || form.querySelector(".error-summary");
  for (const button of document.querySelectorAll("[data-needs-saved-reading]")) button.disabled = Boolean(isUnsaved);
}

function advanceSoon() {
  clearTimeout(timer);
  timer = setTimeout(advance, PAUSE_MS);
}

function advance() {
  if (isTyping || isPressing) return;
  if (answer) draw();
  if (unsent && !sent) send();
}

function draw() {
  const { html, status } = answer;
  if (!isRefusal(html)) forgetSaved(reading(), sent);
  // Unless the fault is in what was typed, somebody else has changed the case: the officer must look first.
  else if (status !== 422) unsent = null;
  answer = sent = null;
  notePlace();
  htmx.swap("main", html, { swapStyle: "outerHTML", settleDelay: 0 }, { select: "main" });
}

function send() {
  const form = reading(), { field = "", button } = unsent;
  unsent = null;
  if (!form) return;
  if (form.elements.last_edited) form.elements.last_edited.value = field;
  form.requestSubmit([...form.elements].find((one) => button?.name && one.name === button.name && one.value === button.value));
}

function sendEdit(field) {
  isTyping = false;
  const isLive = field.form.hasAttribute("data-live") && !field.closest("[data-not-live]");
  if (isLive && field.name) unsent ??= { field: field.name };
  advanceSoon();
}

// A date changes with every digit typed, so like any text it waits until the officer leaves it.
const isTextBox = (field) => field.matches("textarea, input:not([type=checkbox], [type=radio])");
document.addEventListener("keydown", (event) => {
  if (!inReading(event) || !isTextBox(event.target) || event.ctrlKey || event.metaKey) return;
  if (event.key.length === 1 || /^(Backspace|Delete|ArrowUp|ArrowDown)$/.test(event.key)) isTyping = true;
  guardConfirming();
});
document.addEventListener("input", (event) => {
  if (!inReading(event)) return;
  if (isTextBox(event.target) && event.target.type !== "date") isTyping = true;
  guardConfirming();
});
document.addEventListener("change", (event) => inReading(event) && !(isTyping && event.target.type === "date") && sendEdit(event.target));
document.addEventListener("focusout", (event) => inReading(event) && isTyping && sendEdit(event.target));

// A redraw between the press and the release would swallow the click.
document.addEventListener("pointerdown", () => (isPressing = true));
for (const release of ["pointerup", "pointercancel", "keydown"]) {
  document.addEventListener(release, () => isPressing && ((isPressing = false), advanceSoon()));
}

document.addEventListener("submit", (event) => {
  const form = reading();
  if (event.target !== form) return;
  isTyping = false;
  if (sent) {
    event.preventDefault();
    event.stopPropagation();
    unsent = { button: event.submitter };
    return advanceSoon();
  }
  [unsent, sent] = [null, editsIn(form)];
  // Removing an item renumbers the rest, so an edit made meanwhile would land on the wrong one.
  form.inert = Boolean(form.querySelector("[name$=-remove]:checked"));
  guardConfirming();
}, true);

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt !== reading() || !detail.shouldSwap) return;
  detail.shouldSwap = false;
  answer = { html: detail.serverResponse, status: detail.xhr.status };
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.elt !== reading()) return;
  if (answer) return setTimeout(advance);
  sent = null;
  reading().inert = false;
});
document.addEventListener("htmx:afterSwap", guardConfirming);
guardConfirming();
