// Light, dark, or as the system has it.

const THEMES = ["auto", "light", "dark"];

// Storage throws in a sandboxed frame. What it would hold then lasts as long as the page.
function withStorage(kind, use) {
  try {
    return use(window[kind]);
  } catch {
    return null;
  }
}

function applyTheme(theme = withStorage("localStorage", (storage) => storage.getItem("opconform-theme"))) {
  document.documentElement.dataset.theme = THEMES.includes(theme) ? theme : "auto";
}

function themeButton() {
  const current = () => document.documentElement.dataset.theme;
  const button = h("button.theme", { type: "button", onclick: next }, `Theme: ${current()}`);

  function next() {
    applyTheme(THEMES[(THEMES.indexOf(current()) + 1) % THEMES.length]);
    withStorage("localStorage", (storage) => storage.setItem("opconform-theme", current()));
    refill(button, `Theme: ${current()}`);
  }

  return button;
}
