"""Commands for people to paste. `endtimes` is often not on their PATH, and their shell lacks the site's variables."""

import os
import re
import shlex
import sys
import sysconfig
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings


def command(*arguments: str | Path) -> str:
    words = [str(Path(sysconfig.get_path("scripts"), "endtimes")), *map(str, arguments)]
    if sys.platform == "win32":
        return f"$env:ENDTIMES_DATA={_for_powershell(str(settings.DATA))}; & {' '.join(map(_for_powershell, words))}"

    import pwd

    # A user with no login shell is a service account, so the command is for root to run through runuser.
    services = [each.pw_name for each in pwd.getpwall() if each.pw_uid == os.geteuid() and _is_barred(each.pw_shell)]
    as_user = ["runuser", "-u", services[0], "--"] if services else []
    return " ".join([*as_user, "env", *_variables(), shlex.join(words)])


def _for_powershell(word: str) -> str:
    """Quoted as a literal. PowerShell takes a curly apostrophe for a quote too."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _is_barred(shell: str) -> bool:
    return Path(shell).name in ("nologin", "false")


def _variables() -> list[str]:
    """Environment assignments for the command. Secrets are printed as ${NAME:?}, which fails if NAME is unset."""
    told, secret = {"ENDTIMES_DATA": str(settings.DATA)}, ["ENDTIMES_SECRET_KEY"] if settings.GIVEN_KEY else []
    if urlsplit(settings.DATABASE_URL).password or "password=" in settings.DATABASE_URL:
        secret.append("DATABASE_URL")
    elif settings.POSTGRES:
        told["DATABASE_URL"] = settings.DATABASE_URL
    return [
        *(f"{name}={shlex.quote(it)}" for name, it in told.items()),
        *(f'{name}="${{{name}:?}}"' for name in secret),
    ]
