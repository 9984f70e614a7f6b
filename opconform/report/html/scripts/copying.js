// Text to copy or save. A file has a `name`, the `text` to show and, if that differs, its `exact` text.

function codeBlock(title, file, { folded = false } = {}) {
  const text = h("pre", { tabindex: 0 }, file.text);
  const status = h("span.muted", { role: "status" });
  const details = file.name && fold(title, title, text, !folded);

  async function copy() {
    try {
      await navigator.clipboard.writeText(file.exact ?? file.text);
      refill(status, "Copied");
    } catch {
      // A page served over plain http gets no clipboard.
      if (details) details.open = true;
      getSelection().selectAllChildren(text);
      refill(status, "Selected: press Ctrl+C");
    }
    setTimeout(() => refill(status), 3000);
  }

  const button = (label, onclick) =>
    h("button", { type: "button", "aria-label": `${label} ${title}`, onclick }, label);
  const actions = h("div.actions", status, button("Copy", copy), details && button("Save", () => save(file)));
  return details ? h("div.code", details, actions) : h("div.code.command", text, actions);
}

function save(file) {
  const href = URL.createObjectURL(new Blob([file.exact ?? file.text], { type: "application/octet-stream" }));
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
