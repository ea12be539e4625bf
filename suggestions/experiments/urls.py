from django.urls import path

from suggestions.experiments import views

urlpatterns = [
    path("", views.results, name="experiments"),
    path("start/", views.start, name="start_experiments"),
    path("progress/", views.progress, name="experiments_progress"),
    path("<int:pk>/adopt/<str:key>/", views.adopt, name="adopt_setting"),
]
