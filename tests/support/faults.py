"""A desk of real processes whose readings can be held mid-task, and what must be true after any fault."""

import json

from foia.locations import asset_dir
from tests.support.model_stub import hang, status
from tests.support.services import Installation, wait_until


def new_desk(folder, model, **environment):
    """Every reading asks the model first, so a model that hangs holds the worker inside its task."""
    settings = {"FOIA_READER": "model", "FOIA_LEASE_SECONDS": "4", "FOIA_EMBEDDING_MODEL": "off"}
    model.script(status(400))
    return Installation(folder, **model.environment | settings | environment)


def start_demo(desk):
    """The sample office and its three users, with no history."""
    return desk.serve("demo", "--no-browser", "--office", asset_dir("fixtures") / "offices" / "cascadia")


def paste_and_hold(visitor, model):
    """Returns once a worker is in the middle of the request. Later calls to the model fail at once."""
    calls = len(model.requests)
    model.script(hang(), status(400))
    page = visitor.paste()
    wait_until(lambda: len(model.requests) > calls, "a worker to call the model")
    return page


def health(visitor):
    reply = visitor.get("/healthz")
    return reply.status, {
        name for name, state in json.loads(reply.content)["checks"].items() if state != "ok"
    }


def assert_recovered(desk, *pages):
    """Each acknowledged request has exactly one proposal, and the trail verifies."""
    wait_until(lambda: not desk.query("SELECT 1 FROM cases_case WHERE is_being_read"), "the readings")
    proposals = dict(
        desk.query(
            "SELECT reference, (SELECT count(*) FROM cases_proposal WHERE case_id = number) "
            "FROM cases_case WHERE proposal_id IS NOT NULL"
        )
    )
    assert [proposals.get(page.path.split("/")[2]) for page in pages] == [1] * len(pages)
    assert "is whole" in desk.run("audit", "verify").stdout
