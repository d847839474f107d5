from django.urls import path

from intake.api.public.portal.views import front

urlpatterns = [
    path("public/", front.front_page, name="public_front"),
]
