"""A reader in Chromium, through Playwright, and one in Firefox, through Selenium.

Playwright drives only its own build of Firefox, which no package manager has.
"""

import shutil
from contextlib import contextmanager

from selenium import webdriver

from tests.report.html.reader import FIND, Reader

FIREFOX_PREFERENCES = {
    # Without this, it calls home as it starts.
    "network.dns.disabled": True,
    # Spare processes only cost time.
    "dom.ipc.processPrelaunch.enabled": False,
}


class ChromiumReader(Reader):
    """It notes requests and dialogs too."""

    def __init__(self, page, folder):
        super().__init__(folder)
        self.page = page
        page.on("console", lambda message: self.problems.append(message.text))
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("request", self.check_request)
        # A dialog is what injected markup would open.
        page.on("dialog", lambda dialog: (self.problems.append(dialog.message), dialog.dismiss()))

    def check_request(self, request):
        if not request.url.startswith((self.folder.as_uri(), "blob:")):
            self.problems.append(f"a request for {request.url}")

    def open(self, source, fragment=""):
        super().open(source, fragment)
        return self.page

    def visit(self, url):
        self.page.goto(url)

    def refresh(self):
        self.page.reload()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def evaluate(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def press(self, selector, text=""):
        self.page.evaluate_handle(FIND, [selector, text]).as_element().click()


class FirefoxReader(Reader):
    def __init__(self, driver, folder):
        super().__init__(folder)
        self.driver = driver
        driver.script.add_console_message_handler(lambda entry: self.problems.append(entry.text))
        driver.script.add_javascript_error_handler(lambda entry: self.problems.append(entry.text))

    def visit(self, url):
        self.driver.get(url)

    def refresh(self):
        self.driver.refresh()

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport=viewport
        )

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def press(self, selector, text=""):
        self.evaluate(FIND, [selector, text]).click()


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox_reader(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = find_firefox(), True
    options.add_argument("--headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    # Given the driver's path, Selenium downloads nothing and sends no statistics.
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        yield FirefoxReader(driver, folder)
