// Conveniences only: every page works without this file.
(() => {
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

  // An edit to the reading redraws the proposal. Until it has, the old one cannot be confirmed.
  let pending, isTyping = false;

  function redrawSoon(field) {
    const form = field.form;
    if (!form.hasAttribute("data-live") || field.closest("[data-not-live]")) return;
    form.elements.last_edited.value = field.name;
    clearTimeout(pending);
    pending = setTimeout(() => form.isConnected && form.requestSubmit(), 400);
  }

  const inReading = (event) => event.target.form?.id === "reading";
  document.addEventListener("keydown", (event) => (isTyping = inReading(event) && event.target.type === "date"));
  document.addEventListener("input", (event) => {
    if (!inReading(event)) return;
    clearTimeout(pending);
    event.target.dataset.edited = "";
    document.querySelectorAll("[data-needs-saved-reading]").forEach((button) => (button.disabled = true));
  });
  // A date changes with every digit typed, so it waits until the officer leaves it.
  document.addEventListener("change", (event) => inReading(event) && !isTyping && redrawSoon(event.target));
  document.addEventListener("focusout", (event) => {
    if (inReading(event) && "edited" in event.target.dataset && event.target.type === "date") redrawSoon(event.target);
  });
  document.addEventListener("submit", () => clearTimeout(pending));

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
    idle.querySelector("button").addEventListener("click", renew);
    document.addEventListener("input", () => Date.now() - renewedAt > 60_000 && renew());
    restart();
  }

  // After a swap: say what changed, and put the focus where the work is.
  document.addEventListener("htmx:afterSettle", () => {
    one("#connection-lost").hidden = true;
    const news = one("[data-announce]")?.innerText;
    if (news && news !== one("#announcer").textContent) one("#announcer").textContent = news;
    one(".error-summary")?.focus();
  });
  for (const failure of ["htmx:sendError", "htmx:responseError"]) {
    document.addEventListener(failure, () => (one("#connection-lost").hidden = false));
  }
  one(".error-summary")?.focus();
})();
