from django.urls import reverse

from intake.casework.cases.actions.proposing import adopt_reading
from intake.oversight.review import patterns
from intake.oversight.review.patterns import Instance
from intake.triage.reading.result import Reading, ReadItem
from tests.support.cases import override_case, partial_case, quarry_emails, unread_case


def summary(found):
    return [(pattern.title, len(pattern.instances)) for pattern in found]


def test_reasons_in_different_words_fall_together_and_others_stay_apart():
    reasons = [
        "The archived mailboxes were missed.",
        "The requester agreed by phone to take less.",
        "That search missed an archived mailbox",
        "It is about the other quarry.",
        "Agreed with the requester on the phone.",
        "Mailbox archives: missing last time.",
        "It is not the one.",
        "???",
    ]
    found = patterns.group_reasons(Instance(str(number), words) for number, words in enumerate(reasons))
    assert [[one.reference for one in pattern.instances] for pattern in found] == [
        ["0", "2", "5"],
        ["1", "4"],
    ]
    assert found[0].title == "“archived”, “mailboxes” and “missed”"


def test_a_prior_that_is_overridden_twice_shows(office, officer, supervisor, signed_in):
    for _ in range(2):
        override_case(partial_case(), officer)
        override_case(partial_case(), officer, "PARTIAL", ["P-001", "P-027"])
    override_case(partial_case(), officer, "PARTIAL", ["P-001", "P-018"])
    assert summary(patterns.doubted_priors()) == [
        ("P-001 is proposed but not sent", 2),
        ("P-027 is sent though not proposed", 2),
    ]
    assert summary(patterns.alike_reasons())[0][1] == 5
    assert "P-027 is sent though not proposed" in signed_in(supervisor).get(reverse("review_patterns")).text


def test_an_office_that_the_reader_keeps_missing_shows(office, officer):
    both = quarry_emails(custodians=("Permitting Office", "Office of General Counsel"))
    for corrections in ([both], [both, both], [both, quarry_emails()]):
        case = unread_case()
        adopt_reading(case, Reading("offline", (ReadItem(quarry_emails()),)), actor=None)
        for item in corrections:
            adopt_reading(case, Reading("form", (ReadItem(item),)), actor=officer)
    assert summary(patterns.misreadings(office.policy)) == [
        ("The reader misses the custodian “Office of General Counsel”", 2)
    ]
