from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

import psutil

from corpus.importing.turns import sweep_abandoned
from corpus.uploads import discard_abandoned
from corpus.web.schedule import request_refresh
from suggestions.discovery.upkeep import catch_up
from suggestions.review.receipts import discard_old_receipts
from tagger_site import commands, supervisor
from tagger_site.jobs import workers
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import sweep
from tagger_site.jobs.queues import QUEUES, SHORT

# Chores, with the seconds between rounds. Any number of machines may do them at once.
_ROUTINE: dict[Callable[[], object], float] = {
    catch_up: 0.2,
    sweep: 5,
    request_refresh: 5,
    sweep_abandoned: 600,
    discard_abandoned: 600,
    discard_old_receipts: 3600,
}


class Command(commands.Command):
    help = "Run jobs: through Celery if REDIS_URL is set, else straight from the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue",
            action="append",
            choices=list(QUEUES),
            dest="names",
            help="start one process for this queue; may be repeated (default: one for each)",
        )
        supervisor.add_supervised_option(parser)

    def handle(self, *, names: list[str] | None, supervised: bool, **_: Any) -> None:
        if supervised:
            supervisor.stop_with_parent()
        else:
            Job.objects.exists()  # A wrong database is told in one line.
        if not (supervised and names):
            with supervisor.supervised(supervisor.worker_commands(names or list(QUEUES))):
                supervisor.wait_for_ever()
        # Pages come before jobs when both want the processor.
        process = psutil.Process()
        process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(process.nice(), 5)))
        if (queue := QUEUES[names[0]]) is SHORT:
            for chore, seconds in _ROUTINE.items():
                workers.repeat(chore, seconds)
        workers.serve(queue)
