from django.urls import path

from suggestions.models import Decision
from suggestions.views import bulk, by_tag, scores

urlpatterns = [
    path("blogs/<int:pk>/rescore/", scores.rescore, name="rescore"),
    path("blogs/<int:pk>/by-tag/", by_tag.by_tag, name="by_tag"),
    path("blogs/<int:pk>/by-tag/names/", by_tag.tag_list, name="by_tag_names"),
    *(
        path(f"blogs/<int:pk>/by-tag/{verb}/", by_tag.decide, {"action": action}, f"by_tag_{verb}")
        for verb, action in [
            ("accept", Decision.Action.ACCEPTED),
            ("reject", Decision.Action.REJECTED),
        ]
    ),
    path("blogs/<int:pk>/bulk/", bulk.choose, name="bulk"),
    path("blogs/<int:pk>/bulk/plan/", bulk.plan, name="bulk_plan"),
    path("blogs/<int:pk>/bulk/preview/", bulk.preview, name="bulk_preview"),
    path("blogs/<int:pk>/bulk/preview/posts/", bulk.group, name="bulk_group"),
    path("blogs/<int:pk>/bulk/apply/", bulk.apply, name="bulk_apply"),
]
