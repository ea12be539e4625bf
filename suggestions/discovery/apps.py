from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class DiscoveryConfig(AppConfig):
    name = "suggestions.discovery"

    def ready(self) -> None:
        from corpus.changes import corpus_changed
        from suggestions.discovery import upkeep

        corpus_changed.connect(upkeep.note_change)
        pre_delete.connect(upkeep.note_deleted_blog, "corpus.Blog")
        pre_delete.connect(upkeep.note_deleted_reader, settings.AUTH_USER_MODEL)
