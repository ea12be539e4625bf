"""Which queues have a living worker."""

import os
import socket
from datetime import timedelta

from django.utils import timezone

from tagger_site.jobs.models import Worker
from tagger_site.jobs.queues import Queue

ANNOUNCE_SECONDS = 15
_SILENCE = timedelta(seconds=4 * ANNOUNCE_SECONDS)


def worker_name(queue: Queue) -> str:
    return f"{queue.name}-{os.getpid()}@{socket.gethostname()}"


def announce(queue: Queue) -> None:
    Worker(worker_name(queue), queue.name).save()
    Worker.objects.filter(seen_at__lt=timezone.now() - _SILENCE).delete()


def served_queues() -> set[str]:
    living = Worker.objects.filter(seen_at__gte=timezone.now() - _SILENCE)
    return set(living.values_list("queue", flat=True))
