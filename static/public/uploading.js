// Say that an upload is too large before it is sent, as the server can only cut it off.
const first = document.querySelector("[data-most-bytes]");
const { form } = first;
const status = form.querySelector("[data-upload-status]");
const chosen = () => [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
const gigabytes = (bytes) => `${Math.ceil((bytes / 2 ** 30) * 10) / 10} GB`;

function fault() {
  const files = chosen();
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  const { mostBytes, mostFiles } = first.dataset;
  if (bytes > mostBytes) return `That is ${gigabytes(bytes)}. Add up to ${gigabytes(mostBytes)} at a time.`;
  if (files.length > mostFiles) return `That is ${files.length.toLocaleString("en")} files. Add up to ${Number(mostFiles).toLocaleString("en")} at a time.`;
  return "";
}

function say(words, isFault) {
  status.textContent = words;
  status.className = isFault ? "notice error" : "hint";
}

// The server is told no folders, so files of one name take theirs into it.
function nameApart(input) {
  const uses = new Map();
  for (const { name } of input.files) uses.set(name, (uses.get(name) ?? 0) + 1);
  if (uses.size === input.files.length) return;
  const renamed = new DataTransfer();
  for (const file of input.files) {
    const isAmbiguous = uses.get(file.name) > 1 && !/^(\.|thumbs\.db$|desktop\.ini$)/i.test(file.name);
    const path = file.webkitRelativePath.split("/").slice(1).join(" - ");
    renamed.items.add(isAmbiguous && path ? new File([file], path) : file);
  }
  input.files = renamed.files;
}

form.addEventListener("change", ({ target }) => {
  if (target.webkitdirectory) nameApart(target);
  const words = fault();
  say(words, words);
});
form.addEventListener("submit", (event) => {
  const words = fault();
  if (words) event.preventDefault();
  say(words || (chosen().length ? "Sending. Keep this page open until it is done." : ""), words);
});
window.addEventListener("pageshow", () => say(""));
