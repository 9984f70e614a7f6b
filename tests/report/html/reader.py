"""Drives a report in a browser, and notes every console message."""

from abc import ABC, abstractmethod
from itertools import count

# Resolves once the page has drawn a view other than the one that `BEFORE` saw.
BEFORE = """() => {
    const main = document.querySelector("main");
    window.nextView = new Promise((shown, failed) => {
        new MutationObserver(() => shown()).observe(main, {childList: true});
        addEventListener("unhandledrejection", (event) => failed(event.reason));
    });
}"""
GO = f"""fragment => {{
    if (location.hash === fragment) return;
    ({BEFORE})();
    location.hash = fragment;
    return window.nextView;
}}"""
STARTED = """() => new Promise((started) => {
    const check = () => document.getElementById("static") || started();
    new MutationObserver(check).observe(document.body, {childList: true});
    check();
})"""
FIND = """([selector, text]) => [...document.querySelectorAll(selector)].find(
    (element) => element.checkVisibility() && element.innerText.includes(text)
)"""


class Reader(ABC):
    """Someone who reads reports in one tab."""

    def __init__(self, folder):
        self.folder, self.numbers, self.problems = folder, count(), []

    @abstractmethod
    def visit(self, url): ...

    @abstractmethod
    def refresh(self): ...

    @abstractmethod
    def resize(self, width, height): ...

    @abstractmethod
    def evaluate(self, function, argument=None):
        """Calls a JavaScript function, and awaits its result."""

    @abstractmethod
    def press(self, selector, text=""):
        """Clicks the first visible element that holds the text."""

    def open(self, source, fragment=""):
        file = self.folder / f"{next(self.numbers)}.html"
        file.write_text(source, encoding="utf-8")
        self.visit(file.as_uri() + fragment)
        self.evaluate(STARTED)

    def reload(self):
        self.refresh()
        self.evaluate(STARTED)

    def after(self, action):
        """Does something that leads to another view, and waits for that view."""
        self.evaluate(BEFORE)
        action()
        self.evaluate("() => window.nextView")

    def go(self, fragment):
        self.evaluate(GO, fragment)

    def click(self, selector, text=""):
        self.after(lambda: self.press(selector, text))

    def back(self):
        self.after(lambda: self.evaluate("() => history.back()"))

    def tick(self, name, *values):
        """Opens a filter's menu, and turns these of its boxes over."""
        menu = f".menu:has([name={name}]) > summary"
        self.press(menu)
        for value in values:
            self.press(f".menu [name={name}][value='{value}']")
        self.press(menu)

    def texts(self, selector):
        """Of the visible elements."""
        visible = (
            "s => [...document.querySelectorAll(s)].filter(e => e.checkVisibility()).map(e => e.innerText)"
        )
        return [" ".join(text.split()) for text in self.evaluate(visible, selector)]

    @property
    def text(self):
        return self.texts("main")[0]

    @property
    def fragment(self):
        return self.evaluate("() => location.hash")

    def crawl(self):
        """Follows a link to every view, op, finding and cause, and yields its fragment while it shows."""
        waiting, seen = ["#overview"], {"#overview"}
        while waiting:
            self.go(fragment := waiting.pop())
            yield fragment
            links = self.evaluate("() => [...document.querySelectorAll('a[href^=\"#\"]')].map(a => a.hash)")
            new = set(map(_without_filters, links)) - seen
            waiting += sorted(new)
            seen |= new

    def check_views(self, width):
        """Each must fit the width, and show no slip of a script. Gives their fragments."""
        seen = set()
        for fragment in self.crawl():
            seen.add(fragment)
            text, needed = self.evaluate(
                "() => [document.body.innerText, document.documentElement.scrollWidth]"
            )
            slips = [word for word in ("Not found", "undefined", "null", "[object") if word in text]
            assert (slips, needed <= width) == ([], True), fragment
        return seen


def _without_filters(link):
    """An op's page keeps its backend, since that adds a section."""
    path, _, query = link.partition("?")
    backends = [pair for pair in query.split("&") if pair.startswith("backend=") and path.startswith("#op/")]
    return "?".join([path, *backends[:1]])
