"""A real browser beside a kiosk that runs on virtual time."""

import re
import time

from tests.web.support import PHONE

_FLAWS = """() => {
  const seen = (one) => one.checkVisibility();
  const flaws = document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : [];
  for (const one of [...document.querySelectorAll("button, input, select, a, summary")].filter(seen)) {
    const name = one.innerText || one.ariaLabel || one.labels?.[0]?.innerText;
    if (!name) flaws.push(`no name: ${one.outerHTML}`);
    if (one.matches("button, select, .button, .tabs a") && !one.closest(".controls") && one.offsetHeight < 44)
      flaws.push(`too small for a finger: ${name}`);
    if (one.scrollWidth > one.clientWidth + 1 && one.matches("button, a:not(.skip)"))
      flaws.push(`clipped: ${name}`);
  }
  const boxes = "body *:not(input, select, svg, svg *, .unseen, .skip, .wide)";
  for (const one of [...document.querySelectorAll(boxes)].filter(seen)) {
    const spills = one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 1;
    if (spills && getComputedStyle(one).overflow !== "visible") flaws.push(`cut off: ${one.innerText}`);
  }
  if (document.querySelectorAll("h1").length !== 1) flaws.push("not one main heading");
  return flaws;
}"""


class Tab:
    """Every page that it `looks` at is checked, and saved as a picture if there is a folder for them."""

    def __init__(self, browser, language="en", size=PHONE, pictures=None, scale=1):
        context = browser.new_context(viewport=size, locale=language, device_scale_factor=scale)
        self.page = context.new_page()
        self.page.set_default_timeout(60_000)
        self.complaints = []
        self.hosts = set()
        self._pictures = pictures
        self.page.on("pageerror", lambda error: self.complaints.append(error.message))
        self.page.on("console", self._hear)
        self.page.on("request", lambda request: self.hosts.add(request.url.split("/")[2]))

    def _hear(self, message):
        if "Content Security Policy" in message.text or "status of 5" in message.text:
            self.complaints.append(message.text)

    def control(self, name, nth=0):
        """A button, a link or a fold, by how its words begin."""
        words = re.compile("^[\\s\u2066-\u2069]*" + re.escape(name))
        by_role = self.page.get_by_role("button", name=words).or_(self.page.get_by_role("link", name=words))
        return by_role.or_(self.page.locator("summary", has_text=words)).nth(nth)

    def rest(self):
        """Any sooner, the next tap would be taken for the second half of a double tap."""
        self.page.wait_for_timeout(750)

    def tap(self, name, nth=0):
        self.rest()
        self.control(name, nth).click()
        self.page.wait_for_load_state()

    def field(self, label):
        return self.page.get_by_label(label).first

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def sees(self, words):
        """Waits for them, since a page may be following the kiosk."""
        self.page.get_by_text(words).locator("visible=true").first.wait_for()

    def looks(self, name):
        # A page's words can be there before its style sheet and its fonts, and then all sizes are wrong.
        self.page.wait_for_load_state()
        self.page.evaluate("async () => { document.body.offsetHeight; await document.fonts.ready; }")
        self.complaints += [f"{name}: {flaw}" for flaw in self.page.evaluate(_FLAWS)]
        if self._pictures:
            time.sleep(0.8)  # For the animations.
            self.page.screenshot(path=self._pictures / f"{name}.png")
            size = self.page.viewport_size
            self.page.set_viewport_size(size | {"height": self.page.evaluate("document.body.scrollHeight")})
            self.page.screenshot(path=self._pictures / f"{name}-whole.png")
            self.page.set_viewport_size(size)
