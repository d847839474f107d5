from django.urls import path

from intake.casework.tracks import views

urlpatterns = [
    path("requests/<str:reference>/track/", views.track, name="track"),
    path("requests/<str:reference>/track/<slug:key>/", views.record_request, name="record_special_request"),
    path(
        "requests/<str:reference>/track/<slug:key>/answer/",
        views.answer_request,
        name="answer_special_request",
    ),
]
