// The browser's own Print does the same, so the button is shown only where it can work.
(() => {
  const button = document.querySelector("#print");
  button.hidden = false;
  button.addEventListener("click", () => window.print());
})();
