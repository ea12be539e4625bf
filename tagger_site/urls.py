from django.contrib import admin
from django.urls import include, path

admin.autodiscover()
admin.site.site_header = admin.site.site_title = "Tagwright admin"
admin.site.enable_nav_sidebar = False  # The lists need its width.

handler404 = "suggestions.api.root.not_found"
handler500 = "tagger_site.error_pages.server_error"

urlpatterns = [
    path("", include("corpus.urls")),
    path("", include("corpus.web.urls")),
    path("", include("corpus.writing.urls")),
    path("", include("suggestions.urls")),
    path("", include("suggestions.downloads.urls")),
    path("", include("suggestions.api.urls")),
    path("discover/", include("suggestions.discovery.urls")),
    path("research/", include("suggestions.feedback.urls")),
    path("research/experiments/", include("suggestions.experiments.urls")),
    path("", include("suggestions.people.urls")),
    path("", include("tagger_site.entry.urls")),
    path("admin/", admin.site.urls),
]
