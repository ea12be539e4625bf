from django.urls import path

from suggestions.review.cards import VERBS
from suggestions.views import lists, review, steps

urlpatterns = [
    path("blogs/<int:pk>/posts/", lists.blog, name="blog_posts"),
    path("blogs/<int:pk>/queue/", review.resume, name="resume"),
    path("blogs/<int:pk>/queue/end/", review.queue_end, name="queue_end"),
    path("blogs/<int:pk>/twin/", review.twin, name="twin"),
    path("blogs/<int:pk>/review/", review.review_blog, name="review_blog"),
    path("blogs/<int:pk>/review/shown/", steps.shown, {"whole": True}, name="blog_shown"),
    path("posts/<int:pk>/", review.review_post, name="review_post"),
    path("posts/<int:pk>/next/", review.next_post, name="post_next"),
    path("posts/<int:pk>/previous/", review.previous_post, name="post_previous"),
    path("posts/<int:pk>/words/", review.words, name="post_words"),
    path("posts/<int:pk>/shown/", steps.shown, name="post_shown"),
    path("posts/<int:pk>/done/", steps.leave, {"skipped": False}, name="post_done"),
    path("posts/<int:pk>/skip/", steps.leave, {"skipped": True}, name="post_skip"),
    path("posts/<int:pk>/reopen/", steps.reopen, name="post_reopen"),
    *(
        path(f"{start}/{verb}/", steps.decide, {"action": action, **how}, name=f"{kind}_{verb}")
        for verb, action in VERBS.items()
        for kind, start, how in [
            ("post", "posts/<int:pk>", {}),
            ("blog", "blogs/<int:pk>/review", {"whole": True}),
        ]
    ),
]
