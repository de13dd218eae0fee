"""A server, and Chromium and Firefox behind one small interface that includes an input method."""

import shutil
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright

from honka.web.app import create_app

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# While an input method has a key, browsers report this code for it.
IME_KEY_CODE = 229


@contextmanager
def serving(access):
    server = uvicorn.Server(uvicorn.Config(create_app(access), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on PATH")


@contextmanager
def launched_chromium():
    program = _program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


class Chromium:
    def __init__(self, page):
        self.page, self.protocol = page, page.context.new_cdp_session(page)
        page.set_default_timeout(60_000)

    @classmethod
    @contextmanager
    def open(cls, folder):
        with launched_chromium() as browser:
            yield cls(browser.new_page(locale="ja-JP"))

    def go(self, address):
        self.page.goto(address)

    def value(self, expression):
        return self.page.evaluate(expression)

    def click(self, selector):
        self.page.locator(selector).first.click()

    def type(self, selector, text):
        self.page.locator(selector).first.fill(text)

    def choose(self, selector, value):
        self.page.select_option(selector, value)

    def attach(self, selector, path):
        self.page.set_input_files(selector, path)

    def download(self, selector):
        with self.page.expect_download() as started:
            self.click(selector)
        return started.value.path()

    def press(self, key):
        self.page.wait_for_load_state()
        self.page.keyboard.press(key)

    def compose(self, key, text):
        """A key that the input method takes, after which it shows `text`."""
        self._ime_key(key)
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        self.protocol.send("Input.imeSetComposition", {"text": text, **ends})

    def commit(self, key, text):
        self._ime_key(key)
        self.protocol.send("Input.insertText", {"text": text})

    def _ime_key(self, key):
        event = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": IME_KEY_CODE}
        self.protocol.send("Input.dispatchKeyEvent", event)


class Firefox:
    """Debian's own build, through Marionette. Playwright drives only a patched one."""

    _INPUT_METHOD = """
        const [key, text, commits] = arguments;
        const win = Services.wm.getMostRecentWindow("navigator:browser");
        win.ime ??= Cc["@mozilla.org/text-input-processor;1"].createInstance(Ci.nsITextInputProcessor);
        win.ime.beginInputTransactionForTests(win);
        const event = new win.KeyboardEvent("keydown", {key});
        if (commits) return win.ime.commitCompositionWith(text, event);
        win.ime.setPendingCompositionString(text);
        win.ime.appendClauseToPendingComposition(text.length, win.ime.ATTR_RAW_CLAUSE);
        win.ime.flushPendingComposition(event);
    """

    def __init__(self, session, folder):
        self.session, self.folder = session, folder

    @classmethod
    @contextmanager
    def open(cls, folder):
        session = Marionette(
            port=0,
            app="fxdesktop",
            bin=_program("firefox-esr", "firefox"),
            app_args=["--remote-allow-system-access"],  # for the input method
            headless=True,
            gecko_log=str(folder / "gecko.log"),
            workspace=str(folder),
            prefs={
                "intl.accept_languages": "ja",
                "browser.download.folderList": 2,
                "browser.download.dir": str(folder),
                "browser.download.alwaysOpenPanel": False,
            },
        )
        try:
            session.start_session()
            yield cls(session, folder)
        finally:
            session.cleanup()

    def go(self, address):
        self.session.navigate(address)

    def value(self, expression):
        return self.session.execute_script(f"return {expression}", sandbox=None)

    def click(self, selector):
        self._element(selector).click()

    def type(self, selector, text):
        self._element(selector).clear()
        self._element(selector).send_keys(text)

    def choose(self, selector, value):
        self.click(f"{selector} option[value='{value}']")

    def attach(self, selector, path):
        self._element(selector).send_keys(str(path))

    def download(self, selector):
        before = set(self.folder.iterdir())
        self.click(selector)

        def saved(_):
            new = set(self.folder.iterdir()) - before
            return next((path for path in new if path.suffix != ".part" and path.stat().st_size), None)

        return Wait(self.session, 60, ignored_exceptions=FileNotFoundError).until(saved)

    def press(self, key):
        key = getattr(Keys, key.upper()) if len(key) > 1 else key
        self.session.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()

    def compose(self, key, text, commits=False):
        with self.session.using_context("chrome"):
            self.session.execute_script(self._INPUT_METHOD, [key, text, commits])

    def commit(self, key, text):
        self.compose(key, text, commits=True)

    def _element(self, selector):
        return self.session.find_element("css selector", selector)
