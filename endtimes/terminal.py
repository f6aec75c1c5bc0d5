"""A command's progress, on one line that is rewritten. A log or a pipe gets none of it."""

import shutil
import sys
from typing import Self

import click

from campaigns.progress import Progress


class TerminalProgress(Progress):
    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        _rewrite("")

    def show(self, stage: str, percent: int) -> None:
        _rewrite(f"{percent:3}% {stage}")


def _rewrite(line: str) -> None:
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        printable = "".join(filter(str.isprintable, line))  # a campaign's name comes from its file
        click.echo(f"{printable:{width}.{width}}\r", nl=False, err=True)
