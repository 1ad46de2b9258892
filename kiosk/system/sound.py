"""A Pi's sound outputs. ALSA plays on the card that the variable ALSA_CARD names."""

import os
import re

from kiosk.system.findings import Computer
from kiosk.system.services import switch

# systemd/steps.sh knows the outputs by the same words.
_OUTPUTS = {
    "hdmi": r"\[vc4hdmi0? *\]",
    "hdmi1": r"\[vc4hdmi1 *\]",
    "jack": r"\[Headphones *\]",
    "usb": ": USB-Audio ",
}


def cards() -> dict[str, str]:
    """Returns the card of each output that this Pi has."""
    lines = Computer().read("proc/asound/cards").splitlines()
    return {
        output: line.partition("[")[2].partition("]")[0].strip()
        for output, sign in _OUTPUTS.items()
        for line in reversed(lines)
        if re.search(sign, line)
    }


def chosen(cards: dict[str, str]) -> str:
    return next((output for output, card in cards.items() if card == os.environ.get("ALSA_CARD")), "")


def choose(output: str, card: str) -> None:
    """Stores the choice for the next start, and makes it hold in this process."""
    switch(f"sound-{output}", failure="system.sound_refused")
    os.environ["ALSA_CARD"] = card
