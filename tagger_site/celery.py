import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tagger_site.settings")

app = Celery(
    "tagwright",
    include=[
        "corpus.tasks",
        "corpus.web.tasks",
        "corpus.writing.tasks",
        "suggestions.tasks",
        "suggestions.experiments.tasks",
    ],
)
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    # A job's row holds its state, and the sweep sends it again if its message is lost. So a
    # request need not wait for a broker that is down, and results need no backend.
    task_ignore_result=True,
    task_publish_retry=False,
    broker_transport_options={"max_retries": 0, "socket_connect_timeout": 1},
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
)
