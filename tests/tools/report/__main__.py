"""`./run report [FILE.pdf] [--lang de|en] [-- PYTEST ARGUMENTS]`; docs/testing.md explains it."""

import argparse
import errno
import os
import sys
import tempfile
from pathlib import Path

from kiosk.config.files import save
from kiosk.config.texts import LANGUAGES
from kiosk.framework.terminal import texts_for
from tests.tools.report import facts
from tests.tools.report.document import to_pdf
from tests.tools.report.run import run_tests
from tests.tools.report.wording import Wording

INTERRUPTED = 130


def main(arguments):
    end = arguments.index("--") if "--" in arguments else len(arguments)
    t = Wording(texts_for(arguments[:end]).language)
    parser = argparse.ArgumentParser(
        "./run report", description=t("command.about"), epilog=t("command.pytest"), allow_abbrev=False
    )
    parser.add_argument("file", nargs="?", type=Path, default="test-report.pdf", help=t("command.file"))
    parser.add_argument("--lang", choices=LANGUAGES, help=t("command.lang"))
    file = parser.parse_args(arguments[:end]).file
    if file.suffix.lower() != ".pdf":
        parser.error(t("command.not_pdf", file=file))

    def unless_refused(action, *values):
        try:
            action(file, *values)
        except OSError as error:
            parser.error(t("command.cannot_write", file=file, reason=error.strerror))

    unless_refused(_try_place)  # Now, and not after minutes of tests.
    commit = facts.commit(t)
    with tempfile.TemporaryDirectory() as folder:
        run = run_tests(Path(folder), t.language, ["-q", "-n", "auto", *arguments[end + 1 :]])
        unless_refused(save, to_pdf(run, facts.facts(run, commit, t), facts.pi_model(), t))
    verdict = run.verdict_on_all(t.requirements)
    print(f"{t(f'summary.{verdict}')}. {t('command.written', file=file)}")
    return 0 if verdict == "passed" else 1


def _try_place(file):
    if file.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    tempfile.TemporaryFile(dir=file.parent).close()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
