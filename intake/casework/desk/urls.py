from django.urls import path

from intake.casework.desk.views import bulk, case, new, queue

urlpatterns = [
    path("", queue.queue, name="queue"),
    path("ticked/assign/", bulk.assign, name="bulk_assign"),
    path("ticked/acknowledge/", bulk.acknowledge, name="bulk_acknowledge"),
    path("ticked/read-again/", bulk.read_again, name="bulk_read_again"),
    path("requests/new/", new.new_request, name="new_request"),
    path("requests/next/", queue.next_case, name="next_case"),
    path("requests/<str:reference>/", case.case_page, name="case"),
    path("requests/<str:reference>/residual/", case.residual, name="residual"),
    path("requests/<str:reference>/reading/", case.edit_reading, name="edit_reading"),
    path("requests/<str:reference>/doubt/", case.settle_doubt, name="settle_doubt"),
    path(
        "requests/<str:reference>/custodians/", case.state_unsaid, {"axis": "custodians"}, "state_custodians"
    ),
    path(
        "requests/<str:reference>/record-types/",
        case.state_unsaid,
        {"axis": "record_types"},
        "state_record_types",
    ),
    path("requests/<str:reference>/join/", case.join_to_matter, name="join_to_matter"),
    path("requests/<str:reference>/read-again/", case.read_again, name="read_again"),
    path("requests/<str:reference>/name/", case.settle_name, name="settle_name"),
    path("requests/<str:reference>/text/", case.supply_text, name="supply_text"),
    path("requests/<str:reference>/notes/", case.add_note, name="add_note"),
    path("requests/<str:reference>/assign/", case.assign, name="assign"),
    path("requests/<str:reference>/details/", case.particulars, name="particulars"),
]
