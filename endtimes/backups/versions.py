"""Comparing a database's applied migrations with this release's."""

import click
from django.core.management import call_command
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps


class Version:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self.database = database
        self.executor = MigrationExecutor(database)
        loader = self.executor.loader
        self.applied = set(loader.applied_migrations)
        self.pending = [migration for migration, _ in self.executor.migration_plan(loader.graph.leaf_nodes())]

    def refuse_newer(self, what: str, advice: str = "") -> None:
        known = self.executor.loader.disk_migrations
        replaced = {key for migration in known.values() for key in migration.replaces}
        if unknown := sorted(self.applied - known.keys() - replaced):
            raise click.ClickException(
                f"{what} is from a newer release of Endtimes: it has {'.'.join(unknown[0])}, which this one does not "
                f"know. Nothing was changed. Install the newer release{advice}."
            )

    def migrate(self) -> None:
        """Apply pending migrations in one transaction. Otherwise Django can commit a table before recording it."""
        if not self.pending:
            return
        with self.database.constraint_checks_disabled(), transaction.atomic(self.database.alias):
            if self.database.vendor == "postgresql":  # Postgres cannot alter a table with deferred checks pending
                self.database.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
            call_command("migrate", database=self.database.alias, verbosity=0, skip_checks=True)

    def migrate_to_match(self, other: "Version") -> StateApps:
        """Apply only the migrations that `other` has applied. Return the models at that state."""
        plan = [(each, False) for each in self.pending if (each.app_label, each.name) in other.applied]
        return self.executor.migrate([], plan).apps
