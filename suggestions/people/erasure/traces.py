"""Places that name an account or its things without a link that the database would follow."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session

from suggestions.experiments.models import Run
from tagger_site.database import batches

_BLANK = "(deleted)"


def delete_sessions(user_id: int) -> None:
    for batch in batches(list(Session.objects.values_list("pk", flat=True))):
        for session in Session.objects.filter(pk__in=batch):
            if session.get_decoded().get("_auth_user_id") == str(user_id):
                session.delete()


def blank_admin_log() -> None:
    """An entry does not say whose thing it names, so all those about deleted things lose their
    words. They still tell who did what kind of thing, and when."""
    entries = LogEntry.objects.exclude(object_repr=_BLANK)
    for kind in ContentType.objects.filter(pk__in=entries.values("content_type")):
        about, model = entries.filter(content_type=kind), kind.model_class()
        for ids in batches(list(set(about.values_list("object_id", flat=True)))):
            rows = model._default_manager.filter(pk__in=ids).values_list("pk") if model else []
            gone = set(ids) - {str(pk) for (pk,) in rows}
            about.filter(object_id__in=gone).update(object_repr=_BLANK, change_message="")


def drop_from_experiments(blog_names: set[str]) -> None:
    """Results hold no names, but a run that has not ended holds readers' tags by blog."""
    for run in Run.objects.filter(finished_at=None):
        if blog_names & run.readers.keys():
            kept = {name: tags for name, tags in run.readers.items() if name not in blog_names}
            Run.objects.filter(pk=run.pk, finished_at=None).update(readers=kept)
