from django.urls import path

from intake.oversight.record import views

urlpatterns = [
    path("requests/<str:reference>/record/", views.record, name="case_record"),
    path("requests/<str:reference>/record/download/", views.download, name="download_record"),
    path("requests/<str:reference>/record/replay/<int:number>/", views.replay, name="replay"),
]
