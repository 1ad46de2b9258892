"""A visitor who has only the seven buttons, and knows only what the screen shows."""

from kiosk.event.names.spelling import fold


class Visitor:
    """Counts presses. An `attentive` one stops typing as soon as their name is on offer."""

    def __init__(self, machine, *, attentive=True):
        self.machine = machine
        self.attentive = attentive
        self.presses = 0
        self.spelled = False

    def enter(self, name, tag="", *, new=True):
        """From the first letter until the naming screens have closed."""
        for letter in fold(name):
            self.type(letter)
            if (self.attentive and self.sees(name, tag)) or "A new name! To spell it, press" in self._texts():
                break
        self.choose("next")
        wanted = f"{name} {tag}".strip()
        if not self._pick(wanted, otherwise="spell"):
            self.spell(name)
        if self.machine.scene == "name_pick":
            self._pick(None if new else wanted, otherwise="new")
        return self.presses

    def type(self, letters):
        for letter in letters:
            self.choose(self._group_of(letter))

    def sees(self, name, tag=""):
        return f"{name} {tag}".strip() in self._texts()

    def spell(self, name):
        """Letters that no button offers begin as their plain form, and are mended on the last page."""
        self.spelled = True
        for place, letter in enumerate(name):
            group = self._group_of(letter)
            if place and group == self._group_of(name[place - 1]):
                self.choose("ok")
            wanted = letter.lower() if letter.lower() in "äçéğıłöñßşü -'" else fold(letter)[0]
            self._repeat(group, place, lambda shown, wanted=wanted: shown in (wanted, wanted.upper()))
        self.choose("ok")
        self.choose("ok")
        marked = 0
        for place, letter in enumerate(name):
            if self._letter(place) != letter:
                for _ in range(place - marked):
                    self.choose("right")
                marked = place
                if self._letter(place).isupper() != letter.isupper():
                    self.choose("case")
                if self._letter(place) != letter:
                    self._repeat("accent", place, letter.__eq__)
        self.choose("done")

    def choose(self, key_id):
        self.presses += 1
        self.machine.choose(key_id)

    def _repeat(self, key_id, place, is_right):
        for _ in range(40):
            self.choose(key_id)
            if is_right(self._letter(place)):
                return
        raise AssertionError(f"{key_id} never gives letter {place + 1}")

    def _letter(self, place):
        return self.machine.app.scene.text[place]

    def _pick(self, label, otherwise):
        while self.machine.scene == "name_pick":
            keys = {key.label: key.id for key in self.machine.app.scene.keys().values()}
            if label in keys:
                self.choose(keys[label])
                return True
            if "more" not in keys.values():
                self.choose(otherwise)
                break
            self.choose("more")
        return False

    def _group_of(self, letter):
        plain = {"-": "a", " ": "e", "'": "i"}.get(letter) or fold(letter)[0]
        return next(key_id for key_id in self.machine.key_ids[:5] if plain in key_id)

    def _texts(self):
        return self.machine.texts()
