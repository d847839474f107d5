"""No table or column that could hold a requester's words is without a stated rule."""

import pytest
from django.apps import apps
from django.db import models
from django.test.utils import isolate_apps

from intake.casework.cases.models import Case, Note
from intake.office.retention.rules import RULES

HOLD_WORDS = (models.CharField, models.TextField, models.JSONField, models.BinaryField, models.FileField)


def hanging_from_a_case(candidates):
    found = {Case}
    while more := {
        model
        for model in candidates
        if model not in found
        and any(field.related_model in found for field in (*model._meta.fields, *model._meta.many_to_many))
    }:
        found |= more
    return found


def test_every_table_that_hangs_from_a_case_has_one_rule():
    labels = sorted(model._meta.label for model in hanging_from_a_case(apps.get_models()))
    assert sorted(rule.model._meta.label for rule in RULES) == labels


@isolate_apps("intake.office.retention")
def test_a_new_table_is_noticed_even_at_one_remove():
    class Postscript(models.Model):  # noqa: DJ008
        note = models.ForeignKey(Note, models.CASCADE, related_name="+")

        class Meta:
            app_label = "retention"

    assert Postscript in hanging_from_a_case([*apps.get_models(), Postscript])


@pytest.mark.parametrize(
    "rule", [rule for rule in RULES if not rule.deletes_rows], ids=lambda rule: rule.model.__name__
)
def test_every_column_that_can_hold_words_is_named_once(rule):
    fields = rule.model._meta.fields
    wordy = {field.name for field in fields if isinstance(field, HOLD_WORDS) and not field.choices}
    named = [*rule.marked, *rule.replaced, *rule.rewritten, *rule.scopes, *rule.kept]
    assert wordy <= set(named) <= {field.name for field in fields}
    assert len(named) == len(set(named))
