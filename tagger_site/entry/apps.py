from django.apps import AppConfig


class EntryConfig(AppConfig):
    name = "tagger_site.entry"
    verbose_name = "New accounts"

    def ready(self) -> None:
        from tagger_site.entry.names import fold_usernames

        fold_usernames()
