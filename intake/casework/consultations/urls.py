from django.urls import include, path

from intake.casework.consultations import views

_OF_A_CASE = [
    path("new/", views.consult, name="consult"),
    path("<int:pk>/answer/", views.answer, name="consultation_answer"),
    path("<int:pk>/due/", views.change_date, name="consultation_due"),
    path("<int:pk>/disclosure/", views.change_date, {"is_disclosure": True}, name="consultation_disclosure"),
]

urlpatterns = [
    path("consultations/", views.consultations, name="consultations"),
    path("requests/<str:reference>/files/consultations/", include(_OF_A_CASE)),
]
