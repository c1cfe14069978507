"""The GM's page, behind the few WebDriver commands that both browsers know."""

from base64 import b64decode

from tests.smoke.browsers import eventually

ENTER = "\ue007"
SUBMIT = """
const box = Object.assign(document.getElementById("command"), { value: arguments[0] });
box.form.requestSubmit();
"""


class Page:
    def __init__(self, driver, address):
        self.driver = driver
        self.resize(1280, 900)
        driver("Navigate", url=address)
        self.wait_until_ready()

    def script(self, body, *args):
        return self.driver("ExecuteScript", script=body, args=args)

    def wait_until_ready(self):
        outcome = "[data-ready], #boot-reason:not(:empty)"
        eventually(lambda: self.script("return !!document.querySelector(arguments[0])", outcome), "Python to start")
        assert not self.text("boot-reason"), self.text("boot-reason")

    def resize(self, width, height):
        self.driver("SetWindowRect", width=width, height=height)

    def text(self, slot):
        return self.script("return document.getElementById(arguments[0])?.textContent", slot)

    def shows(self, slot, words):
        eventually(lambda: words in (self.text(slot) or ""), f"“{words}” in #{slot}")

    def find(self, path):
        (element,) = eventually(lambda: self.driver("FindElement", using="xpath", value=path), path).values()
        return element

    def click(self, path):
        self.settle()
        # Typing ends a double tap, which would drop this click.
        self.script("dispatchEvent(new Event('beforeinput'))")
        eventually(lambda: self.driver("ElementClick", id=self.find(path)) or True, f"a click on {path}")

    def press(self, name):
        self.click(f'//button[@aria-label="{name}" or normalize-space()="{name}"]')

    def keys(self, path, text):
        self.driver("ElementSendKeys", id=self.find(path), text=text)

    def type(self, line):
        self.keys('//*[@id="command"]', line + ENTER)

    def settle(self):
        eventually(lambda: self.script("return !document.querySelector('html[data-loading]')"), "a download")

    def ask(self, line):
        self.settle()
        self.script(SUBMIT, line)
        self.settle()
        return self.text("answer")

    def reload(self):
        self.driver("Refresh")
        self.wait_until_ready()

    def photograph(self, path):
        eventually(lambda: self.script("return !document.getAnimations().length"), "the marks to stop gliding")
        path.write_bytes(b64decode(self.driver("TakeScreenshot", full=False)))
        assert self.script("return document.documentElement.scrollWidth <= innerWidth"), f"{path} overflows"
