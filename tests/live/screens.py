"""One person's browser. Set SCREENSHOTS to a folder to keep a picture at each `inspect`."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.site import PASSWORD

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1366, "height": 768}

SMALL_TARGETS = """() => [...document.querySelectorAll('button, .button, select, summary, nav a')]
    .filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44)
    .map((e) => e.outerHTML)"""
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll('dialog[open]')]
    .some((e) => e.scrollWidth > e.clientWidth)"""


class Screen:
    def __init__(self, browser, name, screenshots, phone=False, theme="dark", zone="UTC"):
        self.name = name
        self.screenshots = screenshots
        self.theme = theme
        self.errors = []
        self.context = browser.new_context(
            viewport=PHONE if phone else LAPTOP,
            has_touch=phone,
            color_scheme=theme,
            reduced_motion="reduce",
            locale="en-GB",
            timezone_id=zone,
        )
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)
        self.page.on("dialog", lambda question: question.accept())
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_blocked_content)
        self.dialog = self.page.locator("#dialog")
        self.tray = self.page.locator("#tray")
        self.main = self.page.locator("main")
        self.handout = self.page.locator("dialog.handout")

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    @property
    def _front(self):
        return self.dialog if self.dialog.is_visible() else self.page

    def tap(self, name, within=None):
        within = within or self._front
        button = within.get_by_role("button", name=name, exact=True)
        button.or_(within.get_by_role("link", name=name, exact=True)).click()

    def open(self, name, within=None):
        """Tap something that brings up a dialog."""
        expect(self.dialog).to_be_hidden()
        self.tap(name, within)
        expect(self.dialog).to_be_visible()

    def confirm(self, name):
        self.tap(name, self.dialog)
        expect(self.dialog).to_be_hidden()

    def fill(self, label, value):
        self._front.get_by_label(label, exact=True).fill(str(value))

    def field(self, name):
        return self._front.locator(f"[name='{name}']:not([type=hidden])")

    def go(self, name):
        """By the masthead, whose More menu holds the pages that are needed less."""
        masthead = self.page.get_by_role("banner")
        if not masthead.get_by_role("link", name=name, exact=True).count():
            self.unfold("More", masthead)
        self.tap(name, masthead)

    def tab(self, name):
        self.page.locator(".tabs").get_by_text(name).click()

    def sees(self, text, within=None):
        expect(within or self.main).to_contain_text(text, use_inner_text=True, ignore_case=True)

    def sign_up(self, link, button):
        self.page.goto(link)
        self.fill("Name", self.name)
        self.fill("Password", PASSWORD)
        self.tap(button)

    def sign_in(self, url):
        self.site = url
        self.sign_up(url, "Sign in")

    def visit(self, path):
        self.page.goto(f"{self.site}/{path}")

    def visit_sheet(self, character):
        self.visit(f"characters/{character['id']}/")

    def unfold(self, summary, within=None):
        (within or self._front).locator("summary").get_by_text(summary, exact=True).first.click()

    def gauge(self, kind, within=None):
        return (within or self.main).locator(f".gauge.{kind}")

    def card(self, name):
        return self.page.locator(".card", has_text=name)

    def inspect(self, moment, full_page=False):
        """No sideways scrolling, no target too small for a thumb, and nothing that axe minds in
        either theme."""
        self._photograph(moment, full_page)
        assert not self.page.evaluate(SIDEWAYS), moment
        assert self.page.evaluate(SMALL_TARGETS) == [], moment
        for theme in sorted(("dark", "light"), key=self.theme.__eq__):
            self.page.emulate_media(color_scheme=theme)
            if theme != self.theme:
                self._photograph(f"{moment}-{theme}", full_page)
            results = Axe().run(self.page)
            assert results.violations_count == 0, f"{moment}, {theme}: {results.generate_report()}"

    def _photograph(self, name, full_page):
        if self.screenshots:
            self.page.screenshot(path=Path(self.screenshots, f"{name}.png"), full_page=full_page)
