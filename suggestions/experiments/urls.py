from django.urls import path

from suggestions.experiments import views

urlpatterns = [path("", views.results, name="experiments")]
