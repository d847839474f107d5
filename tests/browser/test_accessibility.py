"""Every page of ours, held to WCAG 2.2 AA and to axe-core's best practice.

The pages are found by crawling the demo, and a route that the crawl misses fails the test. Django's admin and
Swagger UI (/admin/ and /api/docs) are not ours: only what the desk puts around them is checked.
"""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from django.urls import reverse

from foia.accounts.models import User

DESKTOP, ZOOMED_TO_200, PHONE = (
    {"width": width, "height": height} for width, height in [(1280, 900), (640, 450), (320, 640)]
)
CHECKS = AXE_SCRIPT + Path(__file__).with_name("accessibility.js").read_text("utf-8")


def faults_of(page):
    page.set_viewport_size(PHONE)
    faults = [f"at 320 px, {fault}" for fault in page.evaluate("checks.outOfReach()")]
    page.set_viewport_size(ZOOMED_TO_200)
    faults += [f"at 200%, {fault}" for fault in page.evaluate("checks.outOfReach()")]
    zoomed = set(page.evaluate("checks.words()"))
    page.set_viewport_size(DESKTOP)
    faults += [f"at 200%, “{word}” is lost" for word in page.evaluate("checks.words()") if word not in zoomed]
    page.evaluate("checks.thinOut()")
    return faults + page.evaluate("checks.violations()")


def test_no_page_of_ours_has_a_fault(tour, visit, supervisor, signed_in):
    page, faults = visit(supervisor, reverse("password_change")), {}
    page.evaluate(CHECKS)
    for name, source in tour.pages.items():
        page.evaluate("source => checks.show(source)", source)
        faults[name] = faults_of(page)
    assert {name: found for name, found in faults.items() if found} == {}
    missed = tour.missed(signed_in(User.objects.get(username="admin")))
    assert not missed, f"Give the crawl a way to these, in conftest.py: {missed}"


def test_what_we_put_around_other_peoples_pages_has_no_fault(visit, office, admin):
    page = visit(admin, reverse("admin:index"))
    page.evaluate(CHECKS)
    assert page.evaluate("checks.violations('.masthead, .navigation')") == []
    page.goto(reverse("api_docs"))
    page.get_by_text("Keyboard shortcuts").click()
    page.evaluate(CHECKS)
    assert page.evaluate("checks.violations({ exclude: '#swagger-ui' })") == []


def test_each_kind_of_fault_would_be_found(visit, office, officer):
    page = visit(officer)
    page.evaluate(CHECKS)
    page.locator("main").evaluate("""main => {
      main.innerHTML += `<input><p class="nowrap">${"wide ".repeat(30)}</p><p id="shy">Vanishing</p>`;
      document.styleSheets[0].insertRule("@media (max-width: 50rem) { #shy { display: none } }");
    }""")
    assert faults_of(page) == [
        "at 320 px, the page scrolls sideways",
        "at 200%, the page scrolls sideways",
        "at 200%, “Vanishing” is lost",
        "label: <input>",
    ]
