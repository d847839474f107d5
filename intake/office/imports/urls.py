from django.urls import path

from intake.office.imports.views import downloads, importing, names, verifying

urlpatterns = [
    path("imports/", importing.upload, name="imports"),
    path("imports/<int:pk>/", importing.one_import, name="import"),
    path("imports/<int:pk>/stop/", importing.stop, name="stop_import"),
    path("imports/<int:pk>/take-back/", importing.take_back, name="take_back_import"),
    path("imports/<int:pk>/requests/", importing.open_requests, name="open_imported_requests"),
    path("imports/<int:pk>/report.csv", downloads.report, name="import_report"),
    path("imports/<int:pk>/read-again/", importing.read_again, name="read_import_again"),
    path("imports/rows/<int:pk>/", importing.one_row, name="imported_row"),
    path("imports/names/", names.offered, name="imported_names"),
    path("imports/template.csv", downloads.template, name="import_template"),
    path("priors/export.csv", downloads.export, name="export_priors"),
    path("priors/<int:pk>/verify/", verifying.verify_prior, name="verify_prior"),
]
