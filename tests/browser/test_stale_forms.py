"""A form that opens filled in must notice a colleague's change: see foia.ui.editing.EditingForm."""

from urllib.parse import urljoin, urlsplit

from django.contrib import admin as django_admin
from django.urls import resolve
from lxml import html

from foia.audit.audited_admin import SerialAdmin
from foia.ui.editing import AS_SHOWN

# Hidden fields by which a form says what it showed. With all but the first, any change refuses the form.
GUARDS = {AS_SHOWN, "shown", "version", "replacing", "previewed"}
# These open with suggestions for something to do, not with stored values to edit.
ONLY_ADD = {
    "appeal_case",
    "appeal_production",
    "ask_requester",
    "clock",
    "consult",
    "consultation_answer",
    "end_appeal",
    "erase",
    "first_run",
    "imported_names",
    "merge_terms",
    "my_appeal",
    "new_request",
    "record_answer",
    "search_as_written",
    "subject",
}
FILLED_IN = (
    ".//input[@checked] | .//input[@value != ''][not(contains('hidden checkbox radio submit', @type))]"
    " | .//option[@selected][@value != ''] | .//textarea[normalize-space()]"
)


def unguarded_routes(address, source):
    for form in html.fromstring(source).xpath("//main//form[@method='post'][not(.//input[@type='file'])]"):
        hidden = {name.rpartition("-")[2] for name in form.xpath(".//input[@type='hidden']/@name")}
        if form.xpath(FILLED_IN) and not hidden & GUARDS:
            yield resolve(urlsplit(urljoin(address, form.get("action", ""))).path).url_name


def test_every_editing_form_says_what_it_showed(tour):
    opened = {name.partition(" ")[2]: source for name, source in tour.pages.items() if "(sent)" not in name}
    found = {
        route
        for address in opened
        if address.startswith("/")
        for route in unguarded_routes(address, opened[address])
    }
    assert not found - ONLY_ADD, f"Make these an EditingForm, or list them in ONLY_ADD: {found - ONLY_ADD}"


def test_a_form_without_a_guard_would_be_found():
    page = '<main><form method="post"><input type="text" name="subject" value="Stored"></form></main>'
    assert list(unguarded_routes("/requests/RQ-0001/details/", page)) == ["particulars"]


def test_every_admin_page_that_edits_has_the_guard(rf, admin):
    request = rf.get("/")
    request.user = admin
    editors = [page for page in django_admin.site._registry.values() if page.has_change_permission(request)]
    assert editors
    assert [page for page in editors if not isinstance(page, SerialAdmin)] == []
