"""What goes to a USB stick, what comes from it, and the way to the organiser's page."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from kiosk.config.texts import Problem
from kiosk.event.saving import FOLDER_PREFIX
from kiosk.framework.context import Context
from kiosk.framework.menus import Choice, Menu, choice
from kiosk.scenes.staff.backups import merge_from_stick, save_to_stick, with_stick
from kiosk.scenes.staff.diagnosis import diagnosis_choices
from kiosk.scenes.staff.page import open_page_menu

_LISTS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_BACKUPS = (".db", ".sqlite", ".sqlite3", ".backup")


def open_stick(ctx: Context) -> None:
    lines = [
        choice(ctx, "helper.stick.write", partial(save_to_stick, ctx)),
        choice(ctx, "helper.stick.class_list", partial(_pick, ctx, _LISTS, _list_page)),
        choice(ctx, "helper.stick.merge", partial(_pick, ctx, _BACKUPS, _backup_page)),
        choice(ctx, "web.menu.page", partial(open_page_menu, ctx)),
        *diagnosis_choices(ctx),
    ]
    ctx.push(Menu(ctx, "helper_stick", "helper.stick.label", lambda: lines))


def _pick(ctx: Context, suffixes: Collection[str], page: Callable[[Context, Sequence[Path]], Menu]) -> None:
    def find(stick: Path) -> list[Path]:
        files = (
            file.relative_to(stick)
            for pattern in ("*", "*/*")
            for file in stick.glob(pattern)
            if file.is_file()
        )
        return sorted(file for file in files if file.suffix.lower() in suffixes and not _is_litter(file))

    def offer(files: Sequence[Path]) -> None:
        if not files:
            raise Problem("helper.stick.no_file", suffixes=", ".join(suffixes))
        ctx.push(page(ctx, files))

    with_stick(ctx, find, offer)


def _list_page(ctx: Context, files: Sequence[Path]) -> Menu:
    from kiosk.scenes.staff.class_list import ListReading

    readings = [ListReading(ctx, file) for file in files]
    lines = [_file_choice(one.file, one.preview)._replace(id="preview") for one in readings]
    return Menu(ctx, "helper_files", "helper.stick.which", lambda: lines)


def _backup_page(ctx: Context, files: Sequence[Path]) -> Menu:
    lines = [_file_choice(file, partial(merge_from_stick, ctx, [file])) for file in files]
    if len(files) > 1:
        lines.insert(0, choice(ctx, "helper.stick.all", partial(merge_from_stick, ctx, files)))
    return Menu(ctx, "helper_files", "helper.stick.which", lambda: lines)


def _file_choice(file: Path, action: Callable[[], None]) -> Choice:
    """Every station calls its backup the same, so there the folder says more."""
    label = file.parent.name if file.parent.name.startswith(FOLDER_PREFIX) else file.name
    return Choice("file", _shown(label), _shown(str(file)), action)


def _is_litter(file: Path) -> bool:
    """What operating systems and office programs leave behind, and the kiosk's own exports and diagnoses."""
    hidden = any(
        part.startswith((".", "~$", "$")) or part == "System Volume Information" for part in file.parts
    )
    ours = file.parent.name.startswith(FOLDER_PREFIX) or file.name.startswith("kiosk-diagnosis-")
    return hidden or (ours and file.suffix in _LISTS)


def _shown(name: str) -> str:
    return name.encode(errors="replace").decode()
