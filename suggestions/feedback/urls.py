from django.urls import path

from suggestions.feedback import export, views

urlpatterns = [
    path("", views.dashboard, name="feedback"),
    path("study/", views.study, name="study"),
    path("study/<int:pk>/stop/", views.stop_study, name="stop_study"),
    *(
        path(f"decisions.{suffix}", views.download, {"suffix": suffix}, name=f"decisions_{suffix}")
        for suffix in export.FILES
    ),
]
