// Files dropped anywhere on the page are sent at once. The form works without this.
(() => {
  const form = document.querySelector("#upload");
  const input = form.elements.uploads;
  const status = form.querySelector("[data-upload-status]");
  const holdsFiles = (event) => event.dataTransfer?.types.includes("Files");
  form.querySelector("[data-drop-hint]").hidden = false;

  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    form.classList.add("dragging");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || form.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    form.classList.remove("dragging");
    input.files = event.dataTransfer.files;
    // Leaving the page would lose a request that is half typed in.
    if ([...document.querySelectorAll("textarea")].some((box) => box.value)) {
      status.textContent = "The files are chosen. Adding them leaves this page, and what you typed below is not kept.";
      form.querySelector("button").focus();
    } else {
      form.requestSubmit();
    }
  });

  form.addEventListener("submit", (event) => {
    const count = input.files.length;
    if (count > input.dataset.mostFiles) {
      event.preventDefault();
      status.textContent = `That is ${count} files. Choose up to ${input.dataset.mostFiles} at a time.`;
    } else if (count) {
      status.textContent = `Reading ${count === 1 ? "the file" : `${count} files`}…`;
    }
  });
  window.addEventListener("pageshow", () => (status.textContent = ""));
})();
