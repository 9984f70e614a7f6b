// The frame of the page, and the view that the address asks for.

const VIEWS = {
  overview: overviewView,
  matrix: matrixView,
  disagree: disagreementView,
  findings: findingsView,
  changes: changesView,
  finding: findingView,
  cause: causeView,
  op: opView,
  run: runView,
};
const TAB_OF_VIEW = { finding: "findings", cause: "findings", op: "matrix" };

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

// Notes how the view that is shown was left.
function leave() {
  if (document.querySelector("main").hasAttribute("aria-busy")) return;
  viewMemory.set("scroll", scrollY).set("focus", document.activeElement?.dataset.at);
}

async function showView() {
  const [request, wanted, main] = [++latestRequest, currentAddress(), document.querySelector("main")];
  if (request > 1) leave();
  arrive();
  main.setAttribute("aria-busy", "true");
  const view =
    own(VIEWS, wanted.view) ?? (() => missingView(`This report has no view called ${wanted.view}.`));
  const { at, ...query } = wanted.query;
  const { title, content } = await view({ name: wanted.name, query });
  if (request !== latestRequest) return;

  refill(main, content).removeAttribute("aria-busy");
  document.title = `${title} · ${report.title}`;
  const tab = address(own(TAB_OF_VIEW, wanted.view) ?? wanted.view);
  for (const link of document.querySelectorAll(".tabs a"))
    link.ariaCurrent = link.hash === tab ? "page" : null;
  if (request > 1) ((focusNext && main.querySelector(focusNext)) || main).focus({ preventScroll: true });
  focusNext = "";
  resume(main, at?.[0]);
  if (at) replaceQuery(query);
}

// Back, a reload and the link to a list return to where the view was left. Other links start at its top.
function resume(main, at) {
  const returning = Boolean(history.state || at);
  history.replaceState("shown", "");
  const mark = at ?? (returning && viewMemory.get("focus"));
  const entry = [...main.querySelectorAll("[data-at]")].find((each) => each.dataset.at === mark);
  if (at) entry?.closest("details")?.setAttribute("open", "");
  scrollTo(0, (returning && viewMemory.get("scroll")) || 0);
  entry?.focus({ preventScroll: true });
  if (at) entry?.scrollIntoView({ block: "nearest" });
}

async function start() {
  try {
    report = indexed(await payload("summary"));
    document.documentElement.style.setProperty("--backends", report.backends.length);
    loadMemories();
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
  addEventListener("pointerdown", closeOtherMenus);
  addEventListener("focusin", closeOtherMenus);
  addEventListener("pagehide", () => {
    leave();
    storeMemories();
  });
}

document.documentElement.classList.add("scripted");
applyTheme();
addEventListener("DOMContentLoaded", start);
