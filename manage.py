#!/usr/bin/env python
"""The `endtimes` commands, and Django's own."""

import os
import sys

from django.core.management import execute_from_command_line

from endtimes import cli

if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in cli.main.commands:
        cli.main()
    elif sys.argv[1:2] == ["runserver"]:
        sys.exit("Run `scripts/serve --dev` instead. runserver would neither set the site up nor serve its sockets.")
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", cli.SETTINGS)
        execute_from_command_line()
