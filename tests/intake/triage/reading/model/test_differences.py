from datetime import date

from directive.engine.days import Window
from directive.engine.scope import Item
from intake.triage.reading.model.differences import differences
from intake.triage.reading.result import Question, Reading, ReadItem, Referral


def reading(reader, *items, **rest):
    return Reading(reader, tuple(ReadItem(item) for item in items), **rest)


def test_order_is_no_difference(cascadia):
    one, two = Item(topics=("permitting", "personnel")), Item(record_types=("memo",))
    turned = Item(topics=("personnel", "permitting"))
    assert differences(reading("offline", one, two), reading("model", two, turned), cascadia.policy) == []


def test_each_difference_is_a_sentence(cascadia):
    offline = reading("offline", Item(topics=("air_quality",), window_from=date(2024, 3, 1)))
    model = reading(
        "model",
        Item(exclude={"record_types": ("memo",)}, exclude_periods=(Window(date.min, date(2020, 1, 31)),)),
        questions=(Question("every_site", "Which site?"),),
        referrals=(Referral("County Recorder"),),
    )
    assert differences(offline, model, cascadia.policy) == [
        "Only the offline reader finds the topic “Air quality”.",
        "Only the offline reader finds the period from 1 Mar 2024.",
        "Only the language model leaves out the record type “Memo”.",
        "Only the language model leaves out the period to 31 Jan 2020.",
        "Only the language model refers records to County Recorder.",
        "Only the language model asks: Which site?",
    ]


def test_the_same_values_in_other_items_differ(cascadia):
    apart = reading("offline", Item(topics=("personnel",)), Item(record_types=("memo",)))
    together = reading("model", Item(topics=("personnel",), record_types=("memo",)))
    [sentence] = differences(apart, together, cascadia.policy)
    assert "divide them into items differently" in sentence
