from django.urls import path, register_converter
from django.urls.converters import StringConverter

from directive.engine.scope import AXES
from intake.office.setup.views import first_run, hub, revising, subjects, terms


class AxisConverter(StringConverter):
    regex = "|".join(AXES)


register_converter(AxisConverter, "axis")

urlpatterns = [
    path("setup/", first_run.first_admin, name="first_admin"),
    path("setup/<slug:step>/", first_run.first_run, name="first_run"),
    path("subjects/", subjects.subjects, name="subjects"),
    path("subjects/<digest>/", subjects.subject, name="subject"),
    path("office/", hub.hub, name="office"),
    path("office/export/", hub.export, name="export_office"),
    path("office/rules/", revising.rules, name="office_rules"),
    path("office/outcomes/", revising.outcomes, name="office_outcomes"),
    path("office/<axis:axis>/", terms.vocabulary, name="vocabulary"),
    path("office/<axis:axis>/new/", terms.edit, name="add_term"),
    path("office/<axis:axis>/merge/", terms.merge, name="merge_terms"),
    path("office/<axis:axis>/<int:pk>/", terms.edit, name="edit_term"),
    path("office/<axis:axis>/<int:pk>/retire/", terms.retire, name="retire_term"),
    path("office/<axis:axis>/<int:pk>/restore/", terms.restore, name="restore_term"),
]
