"""The main job on real input, through `foia demo` as a real process."""

import json
from datetime import date

from lxml import html

from tests.support.pages import form_values, words
from tests.support.services import wait_until
from tests.support.visitor import Visitor


def test_real_requests_land_on_usable_pages_and_one_becomes_a_partial(shared, installation, cascadia):
    requests = [json.loads(line) for line in (shared / "real" / "windows.jsonl").read_bytes().splitlines()]
    installation.serve("demo", "--no-browser")
    officer, admin = (Visitor(installation.url, name) for name in ("officer", "admin"))

    def wait_for_readings():
        wait_until(lambda: not installation.query("SELECT 1 FROM cases_case WHERE is_being_read"), "readings")

    paths = {one["id"]: officer.paste(one["text"], one["received"]).path for one in requests}
    wait_for_readings()
    assert installation.query("SELECT reference FROM cases_case WHERE proposal_id IS NULL") == []
    for path in paths.values():
        assert form_values(officer.get(path), f"{path}reading/")

    bears = paths["w119"]
    assert "New search" in words(officer.get(bears))
    every = {axis: list(cascadia.policy.terms[axis]) for axis in ("topics", "custodians", "record_types")}
    dates = {
        "window_from": date(2015, 1, 1),
        "window_to": date(2022, 12, 31),
        "search_cutoff": date(2021, 12, 31),
    }
    outcome = {"status": "released_in_full", "produced_on": date(2022, 3, 1), "location": "Box 4"}
    added = admin.post(
        "/admin/priors/prior/add/",
        reference="Y-1",
        subjects="Yellowstone National Park",
        **every,
        **dates,
        **outcome,
    )
    assert added.path == "/admin/priors/prior/", words(added, "//body")
    wait_for_readings()

    # The reader took the bears for a second subject, and is too unsure to send anything again.
    page = officer.get(bears)
    assert "Nothing goes out until you settle this" in words(page)
    shown = form_values(page, f"{bears}reading/")
    park = {
        name: "Yellowstone National Park" for name in shown if name.endswith("-subjects") and shown[name][0]
    }
    officer.submit(page, f"{bears}reading/", **park)
    officer.submit(officer.get(bears), f"{bears}doubt/", kind="reading")

    page = officer.get(bears)
    assert "Partly searched" in words(page)
    cautions = html.fromstring(page.content).xpath("//input[@name='acknowledged']/@value")
    officer.submit(page, f"{bears}confirm/", acknowledged=cautions)
    ((disposition, residual),) = installation.query(
        "SELECT disposition, residual FROM cases_decision JOIN cases_case ON decision_id = id "
        f"WHERE reference = '{bears.split('/')[2]}' AND kind = 'confirm'"
    )
    assert disposition == "PARTIAL"
    assert {(box["window_from"], box["window_to"]) for box in json.loads(residual)} == {
        ("2022-01-01", "2023-06-16")
    }
