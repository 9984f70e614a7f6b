// The frame of the page, and the view that the address asks for.

const VIEWS = {
  overview: overviewView,
  matrix: matrixView,
  disagree: disagreementView,
  findings: findingsView,
  changes: changesView,
  finding: findingView,
  op: opView,
  run: runView,
};
const TAB_OF_VIEW = { finding: "findings", op: "matrix" };

// Where each entry of the history was scrolled to.
const scrollPlaces = new Map();
let shownEntry = null;
let latestRequest = 0;
let focusNext = "";

function missingView(text) {
  const back = h("a", { href: address("overview") }, "Go to the overview");
  return { title: "Not found", content: [h("h1", "Not found"), h("p.lead", text), h("p", back)] };
}

function go(fragment, focus) {
  focusNext = focus;
  location.hash = fragment;
}

function frame() {
  const tabs = [
    ["overview", "Overview"],
    ["matrix", "Matrix"],
    ["disagree", "Backends disagree"],
    ["findings", "Findings"],
    report.old && ["changes", "Changed cases"],
    ["run", report.old ? "Runs" : "Run"],
  ];
  const links = tabs.filter(Boolean).map(([view, text]) => h("a", { href: address(view) }, text));
  const main = h("main.page", { tabindex: -1 });
  return [
    h("button.skip", { type: "button", onclick: () => main.focus() }, "Skip to the content"),
    h(
      "header.top",
      h(
        "div.page",
        h("span.brand", "opconform", report.old && h("span.muted", " diff")),
        h("nav.tabs", { "aria-label": "Views" }, links),
        themeButton(),
      ),
    ),
    main,
  ];
}

async function showView() {
  const [request, wanted, main] = [++latestRequest, currentAddress(), document.querySelector("main")];
  const first = shownEntry === null;
  scrollPlaces.set(shownEntry, scrollY);
  main.setAttribute("aria-busy", "true");
  const view =
    own(VIEWS, wanted.view) ?? (() => missingView(`This report has no view called ${wanted.view}.`));
  const { title, content } = await view(wanted);
  if (request !== latestRequest) return;

  refill(main, content).removeAttribute("aria-busy");
  document.title = `${title} · ${report.title}`;
  const tab = address(own(TAB_OF_VIEW, wanted.view) ?? wanted.view);
  for (const link of document.querySelectorAll(".tabs a"))
    link.ariaCurrent = link.hash === tab ? "page" : null;
  if (!history.state) history.replaceState(`${performance.timeOrigin}/${request}`, "");
  shownEntry = history.state;
  if (!first) ((focusNext && main.querySelector(focusNext)) || main).focus({ preventScroll: true });
  focusNext = "";
  scrollTo(0, scrollPlaces.get(shownEntry) ?? 0);
}

async function start() {
  try {
    report = indexed(await payload("summary"));
    document.documentElement.style.setProperty("--backends", report.backends.length);
    document.body.prepend(...frame());
    await showView();
  } catch (error) {
    // The plain version is better than a blank page.
    document.documentElement.classList.remove("scripted");
    throw error;
  }
  document.getElementById("static").remove();
  history.scrollRestoration = "manual";
  addEventListener("hashchange", showView);
  addEventListener("keydown", handleShortcut);
}

document.documentElement.classList.add("scripted");
applyTheme();
addEventListener("DOMContentLoaded", start);
