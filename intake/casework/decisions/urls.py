from django.urls import path

from intake.casework.decisions import views

urlpatterns = [
    path("requests/<str:reference>/confirm/", views.confirm, name="confirm"),
    path("requests/<str:reference>/override/", views.override, name="override"),
    path("requests/<str:reference>/search-as-written/", views.search_as_written, name="search_as_written"),
    path("requests/<str:reference>/ask/", views.ask, name="ask_requester"),
    path("requests/<str:reference>/answer/", views.answer, name="record_answer"),
    path("requests/<str:reference>/refer/", views.refer, name="refer"),
]
