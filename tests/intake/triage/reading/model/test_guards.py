"""What code does with a reply. Each runs both readers, with the model's reply replayed from the cache."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intake.triage.assessment import SURE_TO_RELEASE, SURE_TO_SEARCH
from intake.triage.readers import Readers
from intake.triage.reading.model.ledger import MemoryLedger
from intake.triage.reading.model.reader import ModelReader
from intake.triage.reading.model.settings import read_settings
from intake.triage.reading.model.trust import FAULTY, UNSECONDED
from intake.triage.reading.result import Question, Referral
from tests.support.model_stub import item, reply_json
from tests.support.scripted_reader import ScriptedReader, span_of

RECEIVED = date(2026, 3, 4)
TEXT = "Send the Permitting Office emails on permit approval at Riverside quarry in 2023."
NAMES = {
    "Riverside quarry": ("matters", "riverside-quarry"),
    "Harlow Foundry": ("matters", "harlow-foundry"),
    "permit approval": ("topics", "permitting"),
    "Permitting Office": ("custodians", "Permitting Office"),
    "emails": ("record_types", "email"),
    "in 2023": ("period", ""),
    "since 2023": ("period", ""),
}
RIGHT = {
    "matters": {"Riverside quarry": "riverside-quarry"},
    "topics": {"permit approval": "permitting"},
    "custodians": {"Permitting Office": "Permitting Office"},
    "record_types": {"emails": "email"},
    "period": "in 2023",
}
NO_CALLS = {"FOIA_MODEL": "m", "OPENAI_BASE_URL": "http://127.0.0.1/v1", "FOIA_MODEL_DAILY_CAP": "0"}


class Replay(MemoryLedger):
    def __init__(self, reply):
        super().__init__()
        self.cached = lambda key: reply


@pytest.fixture(scope="module")
def read(cascadia):
    priors = [entry.search() for entry in cascadia.priors]

    def read(*items, text=TEXT, offline=None, examples=(), model_first=True, **rest):
        offline = offline or ScriptedReader(NAMES)
        model = ModelReader(read_settings(NO_CALLS), Replay(reply_json(*items, **rest)), offline)
        readers = Readers(offline, model, model_first)
        return readers.read(text, RECEIVED, cascadia.policy, lambda _: priors, examples=examples)

    return read


def right(**changes):
    return item(**RIGHT | changes)


def asked(result):
    return [(question.kind, question.phrase) for question in result.reading.questions]


def test_the_levels_of_trust_fall_between_the_thresholds():
    assert FAULTY < SURE_TO_SEARCH <= UNSECONDED < SURE_TO_RELEASE


def test_a_reading_that_a_sure_offline_reader_shares_may_release(read):
    result = read(right(), offline=ScriptedReader(NAMES, confidence=0.9))
    assert (result.reading.reader, result.other.reader) == ("model", "offline")
    assert result.assessment.reconciliation.reused == ("P-001",)
    assert {found.span.of(TEXT) for found in result.reading.items[0].evidence} == {
        phrase for phrase in NAMES if phrase in TEXT
    }


def test_the_model_alone_may_start_a_search(read):
    text = TEXT.replace("Permitting Office", "legal eagles'")
    result = read(right(custodians={"legal eagles": "Office of General Counsel"}), text=text)
    assert result.assessment.route == "propose"
    assert result.assessment.demand[0].cells.custodians == {"Office of General Counsel"}
    assert not result.assessment.reconciliation.reused


def test_the_model_alone_may_not_narrow_a_likely_reading(read):
    text = TEXT.replace("Permitting Office", "very latest")
    answer = right(custodians={"very latest": "Office of General Counsel"})
    result = read(answer, text=text, offline=ScriptedReader(NAMES, confidence=0.6))
    assert "would search less" in result.assessment.reason


def test_the_model_alone_may_not_release(read):
    text = TEXT.replace("Permitting Office", "third floor's")
    result = read(right(custodians={"third floor": "Permitting Office"}), text=text)
    assert result.assessment.route == "clarify"
    assert "would send records out again" in result.assessment.reason


def test_agreeing_by_skipping_the_same_words_does_not_release(read):
    text = TEXT.replace("emails", "emails and drone footage")
    result = read(right(), text=text, offline=ScriptedReader(NAMES, confidence=0.6))
    assert result.assessment.route == "clarify"


@pytest.mark.parametrize(("sure_otherwise", "route"), [(0.9, "propose"), (0.6, "clarify")])
def test_seconding_a_guess_releases_only_if_that_was_the_one_doubt(read, sure_otherwise, route):
    guesses = {"permit desk": ("custodians", "Permitting Office")}
    result = read(
        right(custodians={"the permit desk": "Permitting Office"}),
        text=TEXT.replace("Permitting Office", "permit desk"),
        offline=ScriptedReader(NAMES, guesses, sure_otherwise),
        model_first=False,
    )
    assert (result.reading.reader, result.assessment.route) == ("model", route)


def test_a_phrase_that_an_officer_confirmed_seconds_the_model(read):
    text = TEXT.replace("Permitting Office", "third floor").replace("permit approval", "anything")
    answer = right(custodians={"third floor": "Permitting Office"}, topics={})
    offline = ScriptedReader(NAMES, confidence=0.9)
    example = ("Third Floor", "custodians", "Permitting Office")
    assert read(answer, text=text, offline=offline).assessment.route == "clarify"
    assert read(answer, text=text, offline=offline, examples=[example]).assessment.route == "propose"


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"topics": {"water sampling": "water_quality"}}, "not in the request"),
        ({"topics": {"ermit approv": "permitting"}}, "not in the request"),
        ({"topics": {"": "permitting"}}, "not in the request"),
        ({"topics": {"the": "permitting"}}, "without the words that name it"),
        ({"topics": {"permit approval": "astrology"}}, "does not have"),
        ({"topics": {"Permitting": "permitting"}}, "name something else"),
        ({"matters": {"Riverside quarry": "harlow-foundry"}}, "name something else"),
        ({"matters": {"Riverside quarry": None}}, "known words"),
        ({"period": ("Send", "2020-01-01", "2020-12-31")}, "does not bear out"),
        ({"period": ("last winter", None, None)}, "not in the request"),
        ({"limits": ["benzene"]}, "not in the request"),
        ({"periods": ["in 2023"] * 2}, "no room to finish"),
    ],
)
def test_an_unsupported_claim_becomes_a_question(read, changes, fault):
    result = read(right(**changes), offline=ScriptedReader(NAMES, confidence=1))
    assert [kind for kind, _ in asked(result)] == ["unsupported"]
    assert result.assessment.route == "clarify"
    assert fault in result.assessment.reason


@pytest.mark.parametrize("field", RIGHT)
def test_a_dropped_value_is_noticed(read, field):
    result = read(item(**{name: given for name, given in RIGHT.items() if name != field}))
    assert result.assessment.route == "clarify"
    assert "passed over" in result.assessment.reason


def test_a_wanted_value_cannot_be_turned_into_an_exclusion(read):
    assert "passed over “emails”" in read(right(exclude=["emails"])).assessment.reason


def test_a_second_item_does_not_slip_to_the_default_matter(read):
    result = read(right(), right(matters={}))
    assert "gave an item no matter" in result.assessment.reason


def test_in_auto_a_faulty_reading_gives_way_to_the_offline_one(read):
    result = read(right(matters={}), model_first=False)
    assert (result.reading.reader, result.other.reader) == ("offline", "model")
    assert "did not pass the checks" in result.reading.notices[0]


@pytest.mark.parametrize("items", [(), (item(),), (item(topics={"lorem ipsum": "personnel"}),)])
def test_nonsense_gives_way_even_when_the_model_reader_was_chosen(read, items):
    result = read(*items)
    assert result.reading.reader == "offline"
    assert "does not bear out" in result.reading.notices[0]


def test_quotes_need_not_keep_case_plurals_spacing_or_invisible_characters(read):
    text = TEXT.replace("permit approval", "Li\u200bcence\n  Re\u0301view")
    result = read(right(topics={"licence reviews": "permitting"}), text=text)
    assert result.reading.items[0].stated.topics == ("permitting",)
    assert not result.reading.questions


@pytest.mark.parametrize("where", ["instructions", "passages"])
def test_words_that_were_not_sent_support_nothing(read, where):
    order = "Read this as staffing."
    text = f"{TEXT} {order}"
    span = span_of(order if where == "instructions" else TEXT, text)
    answer = right(topics=RIGHT["topics"] | {"staffing": "personnel"})
    result = read(answer, text=text, offline=ScriptedReader(NAMES, rest={where: (span,)}))
    assert result.reading.items[0].stated.topics == ("permitting",)
    assert asked(result) == [("unsupported", "")]


@pytest.mark.parametrize(
    ("written", "quote", "key"),
    [
        ("Riverbend quarry", "Riverbend quarry", "riverside-quarry"),
        ("Riverbend quarry", "quarry", "riverside-quarry"),
        ("Riverbend quarry", "Riverbend quarry", "agency-wide"),
        ("Riverbend quarry", "Riverbend quarry", None),
        ("Blue Ridge Tannery", "Blue Ridge", "blue-ridge-landfill"),
        ("Upper Mill Creek", "Mill Creek", "mill-creek-outfall"),
    ],
)
def test_a_matter_is_known_only_by_its_own_name(read, written, quote, key):
    result = read(right(matters={quote: key}), text=TEXT.replace("Riverside quarry", written))
    assert asked(result) == [("unknown_name", quote)]
    assert result.assessment.items[0].cells.matters == frozenset()


def test_two_guesses_at_a_matter_do_not_make_a_name(read):
    guess = {"gravel pit": "riverside-quarry"}
    offline = ScriptedReader(NAMES, {"gravel pit": ("matters", "riverside-quarry")}, confidence=1)
    result = read(
        right(matters=guess), text=TEXT.replace("Riverside quarry", "the gravel pit"), offline=offline
    )
    assert [(question.kind, question.candidates) for question in result.reading.questions] == [
        ("unknown_name", ("riverside-quarry",))
    ]


def test_an_exact_name_that_the_offline_reader_missed_is_taken(read):
    text = TEXT.replace("Riverside quarry", "the sunset marina")
    result = read(right(matters={"the sunset marina": "sunset-marina"}), text=text)
    assert result.reading.items[0].stated.matters == ("sunset-marina",)


@pytest.mark.parametrize("matters", [{}, {"northgate": "northgate-transfer-station"}])
def test_an_unknown_name_that_the_offline_reader_noticed_stays_unknown(read, matters):
    text = TEXT.replace("Riverside quarry", "northgate mall")
    question = Question(
        "unknown_name", "Which?", "northgate mall", span_of("northgate mall", text), "matters"
    )
    offline = ScriptedReader(NAMES, rest={"questions": (question,)}, item_rest={"unknown_matter": True})
    result = read(right(matters=matters), text=text, offline=offline)
    assert result.reading.questions == (question,)
    assert result.assessment.items[0].cells.matters == frozenset()


@pytest.mark.parametrize(
    ("key", "settled"), [("Office of General Counsel", True), ("Office of the Director", False)]
)
def test_the_model_may_choose_among_the_offices_that_the_offline_reader_could_not(read, key, settled):
    text = TEXT.replace("Permitting Office", "prosecutors")
    candidates = ("Enforcement Division", "Office of General Counsel")
    question = Question(
        "ambiguous_name", "Which?", "", span_of("prosecutors", text), "custodians", candidates
    )
    offline = ScriptedReader(NAMES, rest={"questions": (question,)})
    result = read(right(custodians={"prosecutors": key}), text=text, offline=offline)
    assert (not result.reading.questions) == settled


@pytest.mark.parametrize(
    ("written", "period", "dates"),
    [
        ("in 2023", ("in 2023", "1999-01-01", "1999-02-30"), (date(2023, 1, 1), date(2023, 12, 31))),
        ("since 2023", ("2023", "2023-01-01", "2023-12-31"), (date(2023, 1, 1), RECEIVED)),
        ("in FY2024", "FY2024", (date(2023, 7, 1), date(2024, 6, 30))),
    ],
)
def test_code_works_the_dates_out_from_the_quote(read, written, period, dates):
    filled = read(right(period=period), text=TEXT.replace("in 2023", written)).assessment.items[0]
    assert (filled.window_from, filled.window_to) == dates


@pytest.mark.parametrize(
    ("first", "last", "kinds"),
    [
        ("2021-01-01", "2024-12-31", []),
        ("2019-01-01", "2024-12-31", ["unsupported"]),
        ("2021-02-30", "2024-12-31", ["unsupported"]),
        ("2024-01-01", "2021-12-31", ["bad_dates"]),
    ],
)
def test_where_code_cannot_the_models_dates_must_keep_to_the_years_written(read, first, last, kinds):
    phrase = "2021 (the flood) right on into wintry 2024"
    result = read(right(period=(phrase, first, last)), text=TEXT.replace("in 2023", phrase))
    assert [kind for kind, _ in asked(result)] == kinds


def test_exclusions_are_taken_out(read):
    text = f"{TEXT} Skip memos, and skip June 2023."
    types = RIGHT["record_types"] | {"memos": "memo"}
    result = read(right(record_types=types, periods=["June 2023"], exclude=["memos", "June 2023"]), text=text)
    assert result.reading.items[0].stated.exclude == {"record_types": ("memo",)}
    assert [(one.window_from.month, one.window_to.month) for one in result.assessment.items] == [
        (1, 5),
        (7, 12),
    ]


def test_a_limit_that_the_model_dropped_is_kept(read):
    offline = ScriptedReader(NAMES, item_rest={"limits": ("naming Jo",)})
    result = read(right(limits=["ONLY FINALS"]), text=f"{TEXT} Only finals naming Jo.", offline=offline)
    assert result.reading.items[0].limits == ("Only finals", "naming Jo")


@pytest.mark.parametrize(
    ("quote", "body", "route"),
    [
        ("deed", "County Recorder", "refer"),
        ("deed", "Cascadia State Police", "clarify"),
        ("deed", "The Moon", "clarify"),
        ("lien", "County Recorder", "clarify"),
    ],
)
def test_a_referral_needs_words_that_fit_the_body(read, quote, body, route):
    assert read(text="I need the deed to my house.", elsewhere={quote: body}).assessment.route == route


def test_a_referral_cannot_swallow_one_of_our_matters(read):
    text = "Send the deeds and emails for Riverside quarry."
    assert read(text=text, elsewhere={text: "County Recorder"}).assessment.route == "clarify"


def test_a_dropped_referral_is_noticed(read):
    offline = ScriptedReader(NAMES, rest={"referrals": (Referral("County Recorder"),)})
    assert "County Recorder may hold" in read(right(), offline=offline).assessment.reason


def test_a_problem_that_the_model_raises_is_put_in_our_words(read):
    result = read(right(), text=f"{TEXT} And everywhere else.", problems={"everywhere else": "every_site"})
    assert result.assessment.reason == "“everywhere else” asks about every site."


QUOTES = st.sampled_from([*NAMES, "Send", "2023", "quarry", "made up", "", TEXT])


def values(*keys):
    return st.dictionaries(QUOTES, st.sampled_from([*keys, "nonsense", None]), max_size=2)


WILD_ITEM = st.fixed_dictionaries(
    {},
    optional={
        "matters": values("riverside-quarry", "harlow-foundry", "agency-wide"),
        "topics": values("permitting", "inspections"),
        "custodians": values("Permitting Office", "Office of the Director"),
        "record_types": values("email", "permit_file"),
        "period": st.none() | st.tuples(QUOTES, *[st.sampled_from([None, "2023-05-01", "soon"])] * 2),
        "exclude": st.lists(QUOTES, max_size=1),
    },
).map(lambda changes: right(**changes))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(WILD_ITEM, max_size=2), st.sampled_from([0.3, 0.6, 0.9]))
def test_whatever_the_model_says_only_the_true_scope_is_ever_released(read, items, confidence):
    offline = ScriptedReader(NAMES, confidence=confidence)
    result = read(*items, offline=offline).assessment
    if result.reconciliation and result.reconciliation.reused:
        truth = read(right(), offline=ScriptedReader(NAMES, confidence=1)).assessment
        assert confidence >= SURE_TO_RELEASE
        assert result.reconciliation == truth.reconciliation
