from django.urls import path

from intake.oversight.asked_before import views

urlpatterns = [
    path("requests/<str:reference>/answer-from/", views.answer_from, name="answer_from"),
    path("requests/<str:reference>/together/", views.work_together, name="work_together"),
    path("requests/<str:reference>/separately/", views.work_separately, name="work_separately"),
]
