// Shows suggestions while a request is described. Without this, they come with the form's second step.

const PAUSE_MS = 700;
const text = document.querySelector("textarea[name=text]");
const box = document.querySelector("#suggestions[data-address]");
const status = document.querySelector("#suggestions-status");
let timer, shown;

async function refresh() {
  const asked = text.value;
  const body = new URLSearchParams({ text: asked });
  const response = await fetch(box.dataset.address, { method: "POST", body }).catch(() => null);
  const html = response?.ok ? await response.text() : shown;
  // Nothing is redrawn for older words, or under somebody who has moved on to a button or another field.
  const hasMovedOn = document.activeElement !== text && document.activeElement !== document.body;
  if (html === shown || asked !== text.value || hasMovedOn) return;
  box.innerHTML = shown = html;
  const count = box.querySelectorAll("li").length;
  status.textContent = count ? `Published records that may answer this: ${count}. They are after this field.` : "";
}

if (box) {
  text.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });
  if (text.value !== text.defaultValue) refresh(); // Typed before this script had loaded.
}
