from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import JSONField, Model
from django.db.utils import load_backend

from accounts.models import User
from games.models import Table

SOURCE = "sqlite_source"


class Command(BaseCommand):
    help = "Copies a whole site from its SQLite file, which is only read, into the new PostgreSQL of DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        usual = settings.DATA_DIR / "veranda.sqlite3"
        parser.add_argument("file", nargs="?", type=Path, default=usual, help=f"default: {usual}")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        if not file.is_file():
            raise CommandError(f"There is no SQLite file at {file}.")
        wanted = {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{file.absolute().as_uri()}?mode=ro"}
        source_settings = connections.configure_settings({"default": wanted})["default"]
        connections[SOURCE] = load_backend(wanted["ENGINE"]).DatabaseWrapper(source_settings, SOURCE)
        try:
            call_command("migrate", interactive=False, verbosity=0)
            # One transaction on each side: a steady view of the source, and all of it or nothing.
            with transaction.atomic(SOURCE), transaction.atomic():
                self._check_both_sides()
                self._copy_everything()
        except DatabaseError as error:
            raise CommandError(f"Nothing was copied: {error}") from None
        finally:
            connections[SOURCE].close()
        self.stdout.write(f"Copied {User.objects.count()} users and {Table.objects.count()} tables.")

    def _check_both_sides(self) -> None:
        if User.objects.exists() or Table.objects.exists():
            raise CommandError("The PostgreSQL database already has users or tables. Copy into a new one.")
        ours, theirs = (set(MigrationRecorder(side).applied_migrations()) for side in (connection, connections[SOURCE]))
        if ours != theirs:
            raise CommandError("The SQLite file is of another version. Run `migrate` without DATABASE_URL first.")

    def _copy_everything(self) -> None:
        every_model = apps.get_models(include_auto_created=True)
        models = [model for model in every_model if model._meta.managed and not model._meta.proxy]
        with connection.cursor() as cursor:
            # Migrating made presets and permissions, under ids that may differ from the source's.
            for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
                cursor.execute(statement)
            for model in models:
                self.stdout.write(f"{model._meta.label}: {_copy_rows(model, cursor)}")
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
            cursor.execute("ANALYZE")


def _copy_rows(model: type[Model], cursor: Any) -> int:
    """Column by column, so that no signal fires and no timestamp is renewed."""
    fields, quote = model._meta.local_concrete_fields, connection.ops.quote_name
    rows = model._base_manager.using(SOURCE).order_by().values_list(*(field.attname for field in fields))
    columns = ", ".join(quote(str(field.column)) for field in fields)
    with (
        connection.wrap_database_errors,
        cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as to,
    ):
        for row in rows.iterator():
            to.write_row([_for_postgresql(field, value) for field, value in zip(fields, row, strict=True)])
    return int(cursor.rowcount)


def _for_postgresql(field: Any, value: Any) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return "null"
    return field.get_db_prep_save(value, connection)
