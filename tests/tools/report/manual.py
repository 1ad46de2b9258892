"""`python -m tests.tools.report.manual` writes the tables of requirements at the end of docs/testing.md."""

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
        lines += [
            "",
            f"### {t(f'page.{area}')}",
            "",
            "| Requirement | Steps | Expected result |",
            "|---|---|---|",
        ]
        for each in requirements:
            steps = "<br>".join(f"{number}. {step}" for number, step in enumerate(each.steps, start=1))
            limit = f"<br>*{each.limit}*" if each.limit else ""
            lines.append(f"| **{each.id}** {each.demand} | {steps} | {each.expected}{limit} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    MANUAL.write_text(in_step(MANUAL.read_text(encoding="utf-8")), encoding="utf-8")
