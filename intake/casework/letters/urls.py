from django.urls import path

from intake.casework.letters.views import composing, issued, office

urlpatterns = [
    path("requests/<str:reference>/letters/", issued.letters, name="letters"),
    path("requests/<str:reference>/letters/new/<slug:key>/", composing.write, name="write_letter"),
    path("requests/<str:reference>/letters/<int:number>/", issued.letter, name="letter"),
    path("requests/<str:reference>/letters/<int:number>/download/", issued.download, name="download_letter"),
    path("requests/<str:reference>/letters/<int:number>/settle/", issued.settle, name="settle_letter"),
    path("office/letters/", office.office_letters, name="office_letters"),
    path("office/letters/closings/", office.office_closings, name="office_closings"),
    path("office/letters/<slug:key>/", office.office_template, name="office_template"),
    path("office/fees/", office.office_fees, name="office_fees"),
]
