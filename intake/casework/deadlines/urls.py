from django.urls import path

from intake.casework.deadlines.views import case, office

urlpatterns = [
    path("requests/<str:reference>/clock/", case.clock, name="clock"),
    path("requests/<str:reference>/clock/<int:number>/strike-out/", case.strike_out, name="strike_out"),
    path("office/clock/", office.office_clock, name="office_clock"),
    path("office/clock/holiday/", office.change_holiday, name="change_holiday"),
]
