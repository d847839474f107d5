"""What is claimed of two requests, in the company of the sample log."""

import csv
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foia.cli.repeats import starter_policy
from foia.locations import asset_dir
from intake.triage.reading.meaning import load_embedder, why_no_embedder
from intake.triage.repeats.groups import often_asked
from intake.triage.repeats.in_memory import MemoryIndex
from intake.triage.repeats.pair import Pair
from intake.triage.repeats.profile import profile_of
from intake.triage.repeats.ranking import Likeness
from intake.triage.repeats.rarity import Rarity, Weighted

POLICY = starter_policy()
RECEIVED = date(2025, 6, 2)
with (asset_dir("fixtures") / "sample-log.csv").open(encoding="utf-8", newline="") as sample:
    BACKGROUND = [profile_of(row["Description"], RECEIVED, POLICY) for row in csv.DictReader(sample)]

# The earlier request, the new one, and whether they share records.
PAIRS = [
    ("Crash report CR-2025-031877", "Our client was hit by a van; see your file 25-031877", True),
    ("Crash report 25-031877", "Crash report 25-031878", False),
    ("Permit file BP-25-0041", "Inspection file FD-25-0041", False),
    ("Code violations at 77 Birch Lane", "Any code violations for 77 Birch Ln", True),
    ("Code violations at 77 Birch Lane", "Code violations at 79 Birch Lane", False),
    ("CODE VIOLATIONS AT 77 BIRCH LANE", "CODE VIOLATIONS AT 77 ROWAN LANE", False),
    ("Arrest report for Dana Whitfield", "Arrest report for Marcus Oyelaran", False),
    ("Arrest report for Dana Whitfield", "I need the report on the arrest of Dana Whitfeild", True),
    (
        "Lease of the Pennywhistle Marina (portal.gov #410022)",
        "Pennywhistle Marina lease (portal.gov #410977)",
        True,
    ),
    (
        "Zelvora side effects from May 1 to May 8, 2025",
        "Zelvora side effects from May 8 to May 15, 2025",
        False,
    ),
    ("Zelvora side effects from May 1 to May 8, 2025", "Zelvora side effects since January 2025", True),
    ("Fire report for a specified address", "Fire report for a specified address", False),
    ("This request is under legal review", "This request is under legal review", False),
    ("Arrest report for Dana Whitfield", "Beth Whitfield arrest records", False),
    ("Permits for 1955 W Harlow", "Permits for 3037 W Harlow Ave", False),
    ("Permits for 1955 W Harlow", "Police calls to 1955 Harlow Avenue", False),
    ("Body cam footage", "Body cam footage", False),
    ("Call 555-867-5309 about dog licenses", "Zoning map. Call 555-867-5309", False),
    ("Drone purchase invoices", "Everything released under request 25-0977", True),
]


def compare(earlier, new, embedder=None):
    profiles = [
        *BACKGROUND,
        profile_of(earlier, RECEIVED, POLICY, "25-0977"),
        profile_of(new, RECEIVED, POLICY),
    ]
    index = MemoryIndex(profiles, embedder)
    *_, pairs = (index.add(place, compare=place == len(profiles) - 1) for place in range(len(profiles)))
    return Likeness.of(dict(pairs)[len(BACKGROUND)]) if len(BACKGROUND) in dict(pairs) else None


@pytest.mark.parametrize("by_meaning", [True, False])
def test_what_is_claimed(by_meaning):
    embedder = (load_embedder() or pytest.skip(why_no_embedder())) if by_meaning else None
    found = [(*pair[:2], compare(*pair[:2], embedder)) for pair in PAIRS]
    assert [(earlier, new, bool(one and one.is_claimed)) for earlier, new, one in found] == PAIRS


@pytest.mark.parametrize(
    ("earlier", "new", "said"),
    [
        ("permits, 2021 to 2024", "permits for 2023", "same | Kestrel permits; 2023 | "),
        (
            "permits for 2023",
            "permits, 2023 to 2024",
            "overlap | Kestrel permits; 2023 | 2024 was not asked for",
        ),
        ("permits for 2023", "permits", "overlap | Kestrel permits | the earlier request is only for 2023"),
        ("Dam contract, 2023", "Dam agreement, 2023", "overlap | Kestrel Dam; 2023 | "),
        (
            "Dam contract",
            "Dam contract and invoices",
            "overlap | Kestrel Dam contract | invoices were not asked for",
        ),
        ("25-031877, 25-031900", "25-031900", "same | 25-031900; Kestrel | "),
        ("25-031900", "25-031877, 25-031900", "overlap | 25-031900; Kestrel | 25-031877 was not asked for"),
        ("25-031877", "25-031878", "related | Kestrel | 25-031878 instead of 25-031877"),
    ],
)
def test_what_is_said(earlier, new, said):
    found = compare(f"Kestrel {earlier}", f"Kestrel {new}")
    assert " | ".join([found.relation, "; ".join(found.shared), "; ".join(found.differs)]) == said


def test_boilerplate_that_is_common_in_the_log_counts_for_little():
    form = "Quarterly Compliance Attestation under the Meridian Accord, concerning {}"
    profiles = [profile_of(form.format(what), RECEIVED, POLICY) for what in ("ferries", "dredging")]

    def score(uses):
        rarity = Rarity(dict.fromkeys(profiles[0].terms[:-1], uses), 1000)
        return Likeness.of(Pair(*(Weighted(one, rarity) for one in profiles), None)).score

    assert score(300) < 0.05 < 0.5 < score(2)


PIECES = st.sampled_from(
    ["Kestrel", "2023", "to", "May 8", "25-031877", "77 Birch Lane", "(", ".", "FY24", "٣", "ß", "\0"]
)
TEXTS = st.text() | st.lists(PIECES).map(" ".join)


@settings(max_examples=60, derandomize=True)
@given(TEXTS, TEXTS, st.dates())
def test_any_two_texts_can_be_compared(one, other, received):
    profiles = [profile_of(text, received, POLICY, one) for text in (one, other)]
    likeness = Likeness.of(Pair(*(Weighted(profile, Rarity({}, 0)) for profile in profiles), None))
    assert all([*likeness.shared, *likeness.differs])
    assert all(term.isalnum() for profile in profiles for term in profile.terms)


def test_a_chain_of_overlaps_does_not_grow_into_one_group():
    assert often_asked([(2, [1]), (3, [1, 2]), (4, [3]), (5, [4]), (7, [6])]) == [[1, 2, 3]]
