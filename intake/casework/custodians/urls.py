from django.urls import include, path

from intake.casework.custodians.views import contacts, custodian, officer

_OF_A_SEARCH = [
    path("", officer.order_page, name="custodian_order"),
    path("send/", officer.place, name="place_order"),
    path("link/", officer.copy_link, name="copy_order_link"),
    path("remind/", officer.remind, name="remind_custodian"),
    path("revoke/", officer.revoke, name="revoke_order_links"),
    path("accept/", officer.accept, name="accept_answer"),
    path("files/", officer.take_files, name="take_order_files"),
    path("files/<int:file_id>/", officer.download, name="order_file"),
]

urlpatterns = [
    path("custodian/<str:token>/", custodian.custodian_page, name="custodian_page"),
    path("office/contacts/", contacts.contacts, name="custodian_contacts"),
    path("requests/<str:reference>/searches/<int:pk>/custodian/", include(_OF_A_SEARCH)),
]
