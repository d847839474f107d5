from django.urls import include, path

from intake.casework.searches.views import closing, files, productions, searches, signing, stops, withholding

_OF_A_CASE = [
    path("searches/", searches.searches, name="searches"),
    path("searches/<int:pk>/order/", searches.order, name="search_order"),
    path("searches/<int:pk>/order.eml", searches.order_draft, name="search_order_draft"),
    path("searches/<int:pk>/result/", searches.result, name="search_result"),
    path("searches/<int:pk>/wait/<int:other>/", searches.wait, name="wait_for_search"),
    path("searches/<int:pk>/stop-waiting/", searches.stop_waiting, name="stop_waiting"),
    path("searches/<int:pk>/use-log/", searches.use_log, name="use_log"),
    path("files/", files.files, name="files"),
    path("files/<int:pk>/", files.download, name="case_file"),
    path("files/<int:pk>/withdraw/", files.withdraw, name="withdraw_file"),
    path("files/<int:pk>/exemptions/", withholding.of_file, name="file_exemptions"),
    path("files/withheld/", withholding.without_file, name="add_withholding"),
    path("files/withheld/<int:pk>/", withholding.without_file, name="withholding"),
    path("files/names/", files.names, name="file_names"),
    path("files/stopped/", stops.stopped, name="stopped_files"),
    path("originals/<int:pk>/", files.download_original, name="arrived_file"),
    path("files/sign-off/", signing.sign_off, name="sign_off"),
    path("files/release/", files.release, name="release"),
    path("files/released.zip", files.release_zip, name="release_zip"),
    path("files/release-<int:number>.zip", files.release_zip, name="release_zip"),
    path("closing/", closing.closing, name="closing"),
    path("closing/withdrawn/", closing.withdrawn, name="close_as_withdrawn"),
    path("closing/duplicate/", closing.repeat, name="close_as_repeat"),
    path("closing/without-search/<slug:key>/", closing.without_search, name="close_without_search"),
    path("closing/reopen/", closing.reopen, name="reopen"),
]
_OF_A_PRIOR = [
    path("files/add/", productions.add_files, name="add_production_files"),
    path("files/<int:file_id>/", productions.download, name="production_file"),
    path("files/<int:file_id>/withdraw/", productions.withdraw, name="withdraw_production_file"),
    path("files/stopped/", stops.stopped, name="stopped_production_files"),
    path("recall/", productions.recall, name="recall_production"),
]

urlpatterns = [
    path("requests/<str:reference>/", include(_OF_A_CASE)),
    path("priors/<int:pk>/", include(_OF_A_PRIOR)),
    path("sign-offs/", signing.sign_offs, name="sign_offs"),
]
