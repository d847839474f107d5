from django.urls import include, path

from intake.api.public.portal.views import filing, front, lost_links, requester, staff

by_link = [
    path("", requester.my_request, name="my_request"),
    path("withdraw/", requester.withdraw, name="my_withdrawal"),
    path("appeal/", requester.appeal, name="my_appeal"),
    path("ask/<str:kind>/", requester.ask_for, name="my_special_request"),
    path("letters/<int:pk>/", requester.letter, name="my_letter"),
    path("letters/<int:pk>/letter.docx", requester.download_letter, name="my_letter_download"),
    path("files/<int:pk>/", requester.download_file, name="my_file"),
    path("files/all.zip", requester.download_all, name="my_files"),
]

urlpatterns = [
    path("public/", front.front_page, name="public_front"),
    path("public/request/", filing.request_form, name="public_request"),
    path("public/request/suggestions/", filing.live_suggestions, name="public_suggestions"),
    path("public/my/", lost_links.lost_link, name="lost_link"),
    path("public/my/<str:token>/", include(by_link)),
    path("requests/<str:reference>/letters/email-link/", staff.email_link, name="email_requester_link"),
    path("requests/<str:reference>/letters/make-link/", staff.make_link, name="make_requester_link"),
    path("requests/<str:reference>/letters/revoke-links/", staff.revoke_links, name="revoke_requester_links"),
]
