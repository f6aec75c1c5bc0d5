"""`serve --dev`: the whole site runs in a child process, which starts again whenever the source changes."""

from collections.abc import Callable
from typing import Any

import click
import watchfiles
from django.conf import settings

PACKAGES = ["endtimes", "campaigns", "sheets", "rules"]
ASSETS = ["templates", "static", "docs/rules"]


def run(site: Callable[..., None], *arguments: Any) -> None:
    """If the child fails, as on a syntax error, this waits for the next change."""
    folders = [settings.PACKAGE.parent / name for name in PACKAGES] + [settings.ASSETS / name for name in ASSETS]
    watchfiles.run_process(*folders, target=site, args=arguments, callback=_announce)


def _announce(changes: set[tuple[watchfiles.Change, str]]) -> None:
    click.echo(f"\nRestarting for {', '.join(sorted({path for _, path in changes}))}")
