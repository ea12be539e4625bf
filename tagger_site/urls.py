from django.contrib import admin
from django.contrib.auth import views as auth_views
from django.urls import include, path

from tagger_site import views

admin.site.site_header = admin.site.site_title = "Tagwright admin"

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
    path("sign-in/", auth_views.LoginView.as_view(template_name="sign_in.html"), name="sign_in"),
    path("sign-in/link/", views.sign_in_by_link, name="sign_in_by_link"),
    path("sign-out/", auth_views.LogoutView.as_view(), name="sign_out"),
    path("admin/", admin.site.urls),
]
