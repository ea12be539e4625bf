"""Each queue has worker processes of its own, so that long jobs never starve short ones."""

from typing import NamedTuple

from tagger_site.jobs.models import Job

Task = Job.Task


class Queue(NamedTuple):
    name: str
    slots: int  # Jobs that one process runs at once.
    tasks: tuple[Job.Task, ...]


SHORT = Queue("short", 4, (Task.IMPORT, Task.WRITE, Task.RESCORE, Task.REFRESH))
EXPERIMENTS = Queue("experiments", 1, (Task.EVALUATE,))
MODELS = Queue("models", 1, tuple(t for t in Task if t not in SHORT.tasks + EXPERIMENTS.tasks))
QUEUES = {queue.name: queue for queue in (SHORT, MODELS, EXPERIMENTS)}


def queue_of(task: str) -> Queue:
    return next(queue for queue in QUEUES.values() if task in queue.tasks)
