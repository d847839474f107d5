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
      // Leaving the page would lose a request that is half typed in.
      if ([...document.querySelectorAll("textarea")].some((box) => box.value)) {
        status.textContent = "The files are chosen. Adding them leaves this page, and what you typed is not kept.";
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

  // A poll that brings no news changes nothing, so a screen reader keeps its place.
  let lastPolled;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.requestConfig.elt.matches("[hx-trigger^=every]")) return;
    const polled = detail.serverResponse.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
    if (polled === lastPolled) detail.shouldSwap = false;
    lastPolled = polled;
  });

  // htmx gives the focus back only to an element with an id. Any other is found again by what it says.
  const likeness = (element) => [element.tagName, element.name, element.getAttribute("value"), element.ariaLabel ?? element.textContent.trim()].join();
  const alike = (wanted) => [...document.querySelectorAll("main :is(a, button, input, summary, [tabindex])")].filter((other) => likeness(other) === wanted);
  let focused;
  document.addEventListener("htmx:beforeSwap", () => {
    const element = document.activeElement;
    focused = element.closest("main") && { element, likeness: likeness(element), nth: alike(likeness(element)).indexOf(element) };
  });
  document.addEventListener("htmx:afterSwap", () => {
    if (!focused || focused.element.isConnected || document.activeElement !== document.body) return;
    const successor = document.getElementById(focused.element.id) ?? alike(focused.likeness)[focused.nth];
    successor?.closest("details:not([open]) > :not(summary)")?.parentElement.setAttribute("open", "");
    successor?.focus({ preventScroll: true });
    if (document.activeElement === document.body) one("main").focus({ preventScroll: true });
  });

  // After the page is redrawn: say what changed, and put the focus on any errors.
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    const news = target.querySelector("[data-announce]")?.innerText;
    if (news && news !== one("#announcer").textContent) one("#announcer").textContent = news;
    target.querySelector(".error-summary")?.focus();
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && (one("#connection-lost").hidden = true));
  for (const failure of ["htmx:sendError", "htmx:responseError"]) {
    document.addEventListener(failure, () => (one("#connection-lost").hidden = false));
  }
  one(".error-summary")?.focus();
})();
