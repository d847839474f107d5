from django.urls import path

from intake.casework.numbering import views

urlpatterns = [path("office/tracking-numbers/", views.numbering, name="numbering")]
