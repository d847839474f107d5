// Conveniences only: every page works without scripts.

import "./drafts.js";
import "./reading.js";
import "./redrawing.js";

const one = (selector) => document.querySelector(selector);

// Keyboard shortcuts. They can be turned off, as single keys get in the way of speech input.
const switchedOn = one("#shortcuts-on");
if (switchedOn) {
  switchedOn.checked = localStorage.getItem("shortcuts") !== "off";
  switchedOn.addEventListener("change", () => localStorage.setItem("shortcuts", switchedOn.checked ? "on" : "off"));
}

function moveAmongRows(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  rows[Math.max(0, rows.indexOf(document.activeElement) + step)]?.focus();
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("textarea, select, input:not([type=checkbox], [type=radio])");
  // A key held down must not confirm one case after another.
  if (!switchedOn?.checked || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "j" || event.key === "k") return moveAmongRows(event.key === "j" ? 1 : -1);
  const target = event.key === "/" ? one("[type=search]") : one(`[data-key="${CSS.escape(event.key)}"]`);
  if (!target) return;
  event.preventDefault();
  event.key === "/" ? target.focus() : target.click();
});

// A form with data-confirm asks first.
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}, true);

// One box ticks all those of a name.
const showTickAll = () => document.querySelectorAll("[data-ticks-all]").forEach((box) => (box.hidden = false));
showTickAll();
document.addEventListener("htmx:afterSettle", showTickAll);
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.ticksAll) return;
  for (const box of document.getElementsByName(target.dataset.ticksAll)) box.checked = target.checked;
});

// A button with data-copies copies the box of that id. The clipboard is offered only on secure pages.
for (const button of document.querySelectorAll("[data-copies]")) {
  const box = document.getElementById(button.dataset.copies);
  box.addEventListener("focus", () => box.select());
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(box.value);
    one("#announcer").textContent = button.textContent = "Copied";
  });
}

// Suggestions for a box that names one of very many matters.
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.suggest || target.value.length < 2) return;
  const query = new URLSearchParams({ as: "options", q: target.value });
  htmx.ajax("GET", `${target.dataset.suggest}?${query}`, { source: target.list, target: target.list, select: "option", swap: "innerHTML" });
});

// Warn before an idle session lapses. Typing a long answer is not idleness, though it sends nothing.
const idle = one("#idle");
if (idle) {
  let warning, renewedAt;
  const restart = () => {
    idle.hidden = true;
    renewedAt = Date.now();
    clearTimeout(warning);
    warning = setTimeout(() => (idle.hidden = false), (idle.dataset.seconds - 120) * 1000);
  };
  const renew = () => (restart(), fetch(idle.dataset.renew));
  let interrupted;
  document.addEventListener("focusin", ({ target }) => target.closest("main") && (interrupted = target));
  idle.querySelector("button").addEventListener("click", () => (renew(), interrupted?.focus()));
  document.addEventListener("input", () => Date.now() - renewedAt > 60_000 && renew());
  restart();
}

// Files dropped anywhere on the page are sent at once.
const upload = one("#upload");
if (upload) {
  const input = upload.elements.uploads;
  const status = upload.querySelector("[data-upload-status]");
  const holdsFiles = (event) => event.dataTransfer?.types.includes("Files");
  upload.querySelector("[data-drop-hint]").hidden = false;

  // A date of receipt entered for a pasted request holds for a dropped letter too.
  const received = one("#id_received_on");
  const shareDate = () => (upload.elements.arrived_on.value = received.value === received.defaultValue ? "" : received.value);
  received?.addEventListener("input", shareDate);
  upload.addEventListener("submit", () => received && !upload.elements.arrived_on.value && shareDate());

  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    upload.classList.add("dragging");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || upload.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    upload.classList.remove("dragging");
    upload.scrollIntoView();
    input.files = event.dataTransfer.files;
    // With a request half typed in, the files may have been meant as part of it.
    if ([...document.querySelectorAll("textarea")].some((box) => box.value)) {
      status.textContent = "The files are chosen. Each becomes a request of its own, apart from what you typed.";
      upload.querySelector("button").focus();
    } else {
      upload.requestSubmit();
    }
  });

  upload.addEventListener("submit", (event) => {
    const count = input.files.length;
    if (count > input.dataset.mostFiles) {
      event.preventDefault();
      status.textContent = `That is ${count} files. Choose up to ${input.dataset.mostFiles} at a time.`;
    } else if (count) {
      status.textContent = `Reading ${count === 1 ? "the file" : `${count} files`}…`;
    }
  });
  window.addEventListener("pageshow", () => (status.textContent = ""));
}

const print = one("#print");
if (print) {
  print.hidden = false;
  print.addEventListener("click", () => window.print());
}

one(".error-summary")?.focus();
