from foia.ops import workers
from tests.support.cases import proposed_case
from tests.support.plans import tables_scanned

GROWING = {
    "cases_case",
    "cases_decision",
    "letters_letter",
    "audit_event",
    "priors_prior",
    "precedents_entry",
}


def test_no_idle_sweep_scans_a_table_that_grows_with_the_desk(office):
    def sweep_all():
        for sweep in workers._chores("sweep"):
            sweep()

    proposed_case()
    for _ in range(3):
        sweep_all()
    assert not tables_scanned(sweep_all) & GROWING
