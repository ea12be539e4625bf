import os
from importlib import import_module
from ssl import CERT_REQUIRED

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tagger_site.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # Django's checks would import every view.

app = Celery(
    "tagwright",
    include=[
        "corpus.tasks",
        "corpus.web.tasks",
        "corpus.writing.tasks",
        "suggestions.tasks",
        "suggestions.experiments.tasks",
        "suggestions.people.tasks",
    ],
)
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    # A job's row holds its state, and the sweep sends it again if its message is lost. So a
    # request need not wait for a broker that is down, and results need no backend.
    task_ignore_result=True,
    task_publish_retry=False,
    broker_transport_options={
        "max_retries": 0,
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
        "socket_keepalive": True,
    },
    # Celery's own default accepts any certificate.
    broker_use_ssl=settings.REDIS_URL.startswith("rediss:") and {"ssl_cert_reqs": CERT_REQUIRED},
    broker_connection_max_retries=None,
    # A busy worker takes no message that an idle one could. Messages are acknowledged as their
    # jobs start, so Redis's visibility timeout never repeats a long one.
    worker_disable_prefetch=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
)


def load_tasks() -> None:
    # Celery's own loader would also set Django up again, each time.
    for name in app.conf.include:
        import_module(name)
