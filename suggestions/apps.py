from django.apps import AppConfig


class SuggestionsConfig(AppConfig):
    name = "suggestions"

    def ready(self) -> None:
        from corpus.changes import corpus_changed
        from suggestions.fitting.scheduling import refit_after_change

        corpus_changed.connect(refit_after_change)
