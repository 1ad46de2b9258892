"""`python -m tests.tools.report.manual` writes the list of requirements at the end of docs/testing.md."""

from textwrap import fill

from tests.environment import PROJECT
from tests.tools.report.wording import Wording

MANUAL = PROJECT / "docs" / "testing.md"
_MARKER = (
    "<!-- The rest is written by `python -m tests.tools.report.manual` from requirements.toml beside it. -->"
)


def in_step(text):
    t = Wording("en")
    lines = [text.partition(_MARKER)[0] + _MARKER]
    for area, requirements in t.areas.items():
        titles = "; ".join(f"**{each.id}** {each.title}" for each in requirements)
        lines += ["", fill(f"{t(f'page.{area}')}: {titles}.", 120)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    MANUAL.write_text(in_step(MANUAL.read_text(encoding="utf-8")), encoding="utf-8")
