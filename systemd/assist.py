"""What install.sh cannot do well in shell: its messages, and editing the settings file.

Runs on the system's Python before anything is installed, so it uses the standard library alone.

    assist.py say LANGUAGE KEY [NAME=VALUE ...]     prints a text of assets/texts/LANGUAGE/installer.toml
    assist.py get FILE SECTION KEY                  prints a setting, or nothing; SECTION may be empty
    assist.py set FILE SECTION [KEY=VALUE ...]      changes text settings, and keeps every other line
"""

import json
import os
import re
import shutil
import sys
import tomllib
from pathlib import Path
from textwrap import indent

_TEXTS = Path(__file__).resolve().parents[1] / "assets" / "texts"
_BOTH = "\n\033[1;37m{}\n\033[1;36m{}\033[0m"


def say(language: str, key: str, *values: str) -> None:
    """The language `both` is for the television: German in white, and below it English in cyan."""
    if language == "both":  # Many televisions cut off the edge of the picture.
        text = _BOTH.format(*(indent(_text(code, key), "   ") for code in ("de", "en")))
    else:
        text = _text(language, key)
    sys.stdout.buffer.write(text.format_map(_pairs(values)).encode(errors="surrogateescape") + b"\n")


def _text(language: str, key: str) -> str:
    return str(tomllib.loads((_TEXTS / language / "installer.toml").read_text(encoding="utf-8"))[key])


def get(file: str, section: str, key: str) -> None:
    settings = tomllib.loads(Path(file).read_text(encoding="utf-8-sig"))
    print((settings.get(section, {}) if section else settings).get(key, ""))


def change(file: str, section: str, *values: str) -> None:
    text = Path(file).read_text(encoding="utf-8-sig")
    expected = tomllib.loads(text)
    for key, value in _pairs(values).items():
        expected.setdefault(section, {})[key] = value
        text = _with_line(text, section, key, f"{key} = {json.dumps(value, ensure_ascii=False)}")
    if tomllib.loads(text) != expected:
        raise ValueError(f"[{section}] is written in a form that cannot be edited line by line")
    _replace(Path(file), text)


def _with_line(text: str, section: str, key: str, line: str) -> str:
    header = re.search(rf"^[ \t]*\[[ \t]*{section}[ \t]*\].*$", text, re.MULTILINE)
    if not header:
        return f"{text.rstrip()}\n\n[{section}]\n{line}\n"
    before, rest = text[: header.end()], text[header.end() :]
    body, *later = re.split(r"(?=^[ \t]*\[)", rest, maxsplit=1, flags=re.MULTILINE)
    body, found = re.subn(rf"^[ \t]*{key}[ \t]*=.*$", lambda _: line, body, flags=re.MULTILINE)
    if not found:
        body = f"{body.rstrip()}\n{line}\n" + "\n" * len(later)
    return before + body + "".join(later)


def _replace(file: Path, text: str) -> None:
    """A power cut leaves the old file or the new one, with the same owner and permissions."""
    new = file.with_name(file.name + ".new")
    shutil.copy2(file, new)
    shutil.chown(new, file.stat().st_uid, file.stat().st_gid)
    with new.open("w", encoding="utf-8") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
    new.replace(file)


def _pairs(values: tuple[str, ...]) -> dict[str, str]:
    return dict(value.split("=", 1) for value in values)


if __name__ == "__main__":
    command, *arguments = sys.argv[1:]
    try:
        {"say": say, "get": get, "set": change}[command](*arguments)  # type: ignore[operator]
    except (ValueError, OSError, AttributeError) as error:
        sys.exit(str(error))
