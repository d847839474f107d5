from django.urls import path

from intake.casework.letters.views import composing, fees, issued, office

urlpatterns = [
    path("requests/<str:reference>/letters/", issued.letters, name="letters"),
    path("requests/<str:reference>/letters/new/<slug:key>/", composing.write, name="write_letter"),
    path("requests/<str:reference>/letters/<int:number>/", issued.letter, name="letter"),
    path("requests/<str:reference>/letters/<int:number>/download/", issued.download, name="download_letter"),
    path("requests/<str:reference>/letters/<int:number>/settle/", issued.settle, name="settle_letter"),
    path("requests/<str:reference>/fees/", fees.account, name="fees"),
    path("requests/<str:reference>/fees/invoice/", fees.new_invoice, name="new_invoice"),
    path("requests/<str:reference>/fees/payment/", fees.new_payment, name="new_payment"),
    path("requests/<str:reference>/fees/refund/", fees.new_payment, {"is_refund": True}, name="new_refund"),
    path("requests/<str:reference>/fees/invoice/<int:number>/void/", fees.void_invoice, name="void_invoice"),
    path("requests/<str:reference>/fees/payment/<int:number>/void/", fees.void_payment, name="void_payment"),
    path("office/letters/", office.office_letters, name="office_letters"),
    path("office/letters/closings/", office.office_closings, name="office_closings"),
    path("office/letters/<slug:key>/", office.office_template, name="office_template"),
    path("office/fees/", office.office_fees, name="office_fees"),
    path("office/fees/new-category/", office.office_fee_category, name="new_fee_category"),
    path("office/fees/categories/<slug:key>/", office.office_fee_category, name="office_fee_category"),
]
