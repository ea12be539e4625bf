import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command

from corpus.models import Blog
from suggestions.fitting.scheduling import request_fit
from tagger_site import commands, server, supervisor
from tagger_site.accounts import account, sign_in_link
from tagger_site.database import on_postgresql
from tagger_site.hosting import DEFAULT_PORT
from tagger_site.jobs.queues import QUEUES


class Command(commands.Command):
    help = "Migrate, then serve the site on this machine and run its jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        server.add_host_option(parser)
        parser.add_argument("--port", type=int, help=f"default: {DEFAULT_PORT}, or any free one")
        parser.add_argument("--no-browser", action="store_true", help="only print the link")

    def handle(self, *, host: str, port: int | None, no_browser: bool, **_: Any) -> None:
        call_command("migrate", verbosity=0, interactive=False, skip_checks=not on_postgresql())
        usual = [DEFAULT_PORT] if settings.PUBLIC_URL else [DEFAULT_PORT, 0]
        listener = server.listen(host, usual if port is None else [port])
        web = server.prepare(listener)
        # A hosted site's output is a log, where no sign-in link belongs.
        link = "" if settings.PUBLIC_URL else sign_in_link(account(), listener.getsockname()[1])
        if Blog.objects.exists():
            request_fit()  # It does nothing unless the model is missing or out of date.
        with supervisor.supervised(supervisor.worker_commands(list(QUEUES))):
            if link:
                self.stdout.write(f"Tagwright is running. This link signs you in once:\n{link}")
            else:
                self.stdout.write(f"Tagwright is running at this address:\n{settings.PUBLIC_URL}")
            self.stdout.flush()
            self.report(1, f"Your data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
            if link and not no_browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            web.run()
