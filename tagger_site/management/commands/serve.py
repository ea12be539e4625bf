import os
import socket
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tagger_site import commands, server, supervisor
from tagger_site.database import OUTAGES
from tagger_site.errors import UserError
from tagger_site.hosting import DEFAULT_PORT


class Command(commands.Command):
    help = "Serve the pages from several processes. It neither migrates nor runs jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        server.add_host_option(parser)
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)
        parser.add_argument("--processes", type=commands.positive_integer, default=2)
        parser.add_argument("--socket", type=int, dest="inherited", help=SUPPRESS)
        supervisor.add_supervised_option(parser)

    def handle(
        self, *, host: str, port: int, processes: int, inherited: int | None, **_: Any
    ) -> None:
        if inherited:
            supervisor.stop_with_parent()
            supervisor.exit_on_termination()  # Waitress then lets running requests finish.
            server.prepare(socket.socket(fileno=inherited)).run()
            return
        if os.name != "posix":
            raise UserError("On this system processes cannot share a port. Use the start command.")
        if _lacks_migrations():
            raise UserError("The database is not up to date. Run the migrate command first.")
        with server.listen(host, [port]) as listener:
            children = [["serve", "--socket", str(listener.fileno())]] * processes
            with supervisor.supervised(children, [listener.fileno()]):
                self.report(1, f"Listening on {host}, port {listener.getsockname()[1]}.")
                supervisor.wait_for_ever()


def _lacks_migrations() -> bool:
    """A database that is away may come back, and until then the health page says so."""
    try:
        executor = MigrationExecutor(connection)
        return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
    except OUTAGES:
        return False
    finally:
        connection.close()
