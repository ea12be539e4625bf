from django.urls import include, path

from corpus.writing import connection_views, views
from corpus.writing.models import Connection

_pages = [
    path("", views.write_back, name="write_back"),
    path("preview/", views.preview, name="preview_write"),
    path("<int:write_id>/apply/", views.apply, name="apply_write"),
    path("<int:write_id>/undo/", views.undo, name="undo_write"),
    path("again/", views.write_again, name="write_again"),
    path("leave/", views.leave_as_it_is, name="leave_as_it_is"),
    path("tags.patch", views.changed_files, {"kind": "patch"}, name="write_patch"),
    path("tags.zip", views.changed_files, {"kind": "zip"}, name="write_zip"),
    path("tags.sh", views.wp_cli_script, name="write_script"),
    path("folder/", connection_views.name_folder, name="connect_folder"),
    path("disconnect/", connection_views.disconnect, name="disconnect"),
    path("read/", connection_views.read_posts, name="read_connected"),
    *(
        path(f"{one}/", connection_views.connect, {"platform": one}, name=f"connect_{one}")
        for one in Connection.Platform.values
    ),
]
urlpatterns = [path("blogs/<int:pk>/write/", include(_pages))]
