"""Migrating the site's database to this release, after backing it up."""

import click
from django.db import connections
from django.utils import timezone

from endtimes.backups import folders, keys
from endtimes.backups.versions import Version
from endtimes.server import checkup, locks

WAY_BACK = f", or restore the latest before-upgrade file in {folders.OWN.folder} (on Postgres, into an empty database)"


def upgrade() -> None:
    with locks.upgrading():
        checkup.require_present()
        version = Version(connections["default"])
        version.refuse_newer("The database", WAY_BACK)
        if not version.pending:
            return
        with locks.no_server("The database needs upgrading, and an older release is serving it. Stop that first."):
            if version.applied:
                keys.require()
                # Named by its version, so that an upgrade that fails again and again does not push out the others.
                kept = folders.OWN.back_up("before-upgrade", f"{timezone.now():%Y-%m-%d}-v{len(version.applied)}")
                click.echo(f"Upgrading the database. It is kept as it was in {kept}", err=True)
            version.migrate()
