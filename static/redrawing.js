// When htmx redraws part of a page, the user keeps their place and is told what changed.

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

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
const alike = (wanted) => all("main :is(a, button, input, summary, [tabindex])").filter((other) => likeness(other) === wanted);
let focused, unfolded = [];

export function notePlace() {
  const element = document.activeElement;
  focused = element.closest("main") && { element, likeness: likeness(element), nth: alike(likeness(element)).indexOf(element) };
  unfolded = all("details[open] > summary[id]").map(({ id }) => id);
}

document.addEventListener("htmx:beforeSwap", notePlace);
document.addEventListener("htmx:afterSwap", () => {
  for (const id of unfolded) document.getElementById(id)?.parentElement.setAttribute("open", "");
  if (!focused || focused.element.isConnected || document.activeElement !== document.body) return;
  const successor = document.getElementById(focused.element.id) ?? alike(focused.likeness)[focused.nth];
  successor?.closest("details:not([open]) > :not(summary)")?.parentElement.setAttribute("open", "");
  successor?.focus({ preventScroll: true });
  if (document.activeElement === document.body) one("main").focus({ preventScroll: true });
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const news = target.querySelector("[data-announce]")?.innerText;
  if (news && news !== one("#announcer").textContent) one("#announcer").textContent = news;
  target.querySelector(".error-summary")?.focus();
});
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && (one("#connection-lost").hidden = true));
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => (one("#connection-lost").hidden = false));
}
