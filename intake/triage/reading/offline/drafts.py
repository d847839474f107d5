"""An item in the making: the mentions that belong to it, wherever in the message they stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from directive.engine.scope import AXES, SELECTORS
from intake.triage.reading.offline.gazetteer import Profile
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import SHAKY, Field, Mention
from intake.triage.reading.offline.parts import split_parts
from intake.triage.reading.offline.topics import Topics
from intake.triage.reading.offline.vocabulary import Vocabulary

FIELDS: tuple[Field, ...] = (*AXES, *SELECTORS, "period")

_MOST_MATTERS = 20


@dataclass(frozen=True)
class Found:
    """A mention, and the clause in which it stands."""

    mention: Mention
    source: Marked

    @property
    def start(self) -> int:
        return self.source.clause.start + self.mention.start

    @property
    def end(self) -> int:
        return self.source.clause.start + self.mention.end

    @property
    def before(self) -> str:
        return self.source.text[: self.mention.start]

    @property
    def after(self) -> str:
        return self.source.text[self.mention.end :]

    def at_most(self, sure: float) -> "Found":
        return replace(self, mention=replace(self.mention, sure=min(sure, self.mention.sure)))


@dataclass(eq=False)
class Draft:
    source: Marked
    # The words of the source that are its own.
    words: range
    found: list[Found] = field(default_factory=list)

    @property
    def text(self) -> str:
        if not self.words:
            return ""
        sheet, (start, end) = self.source.sheet, self.source.sheet.span(self.words)
        return sheet.text[start : end if self.words.stop < len(sheet.words) else None]

    def stated(self, name: Field) -> list[Found]:
        return [one for one in self.found if one.mention.field == name and not one.mention.excluded]

    def settled(self, name: Field) -> list[Found]:
        """What is stated, without words such as "records" and "that site" that settle nothing."""
        vague = ("reference", "unplaced", *(("every",) if name == "record_types" else ()))
        return [one for one in self.stated(name) if one.mention.state not in vague]

    def keys(self, name: Field) -> set[str]:
        return {one.mention.key for one in self.stated(name) if one.mention.key}

    def take(self, offered: Iterable[Found], names: Iterable[Field] = FIELDS) -> None:
        """Fill the fields that are still open."""
        still_open = [name for name in names if not self.settled(name)]
        self.found += [one for one in offered if one.mention.field in still_open and not one.mention.excluded]

    def drop(self, unwanted: Sequence[Found]) -> None:
        self.found = [one for one in self.found if one not in unwanted]


class Drafter:
    """Makes the drafts of each clause of one message."""

    def __init__(self, clauses: Sequence[Marked], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        mentions = (one for marked in clauses for one in marked.of("matters") if one.state != "subject")
        keys = dict.fromkeys(
            key for one in mentions for key in ((one.key,) if one.key else one.candidates[:1])
        )
        self._matters: list[Profile] = [
            vocabulary.gazetteer.profile(key) for key in list(keys)[:_MOST_MATTERS]
        ]

    def parts(self, marked: Marked) -> list[Draft]:
        return [self._draft(marked, start, end) for start, end in split_parts(marked)]

    def whole(self, marked: Marked) -> Draft:
        return self._draft(marked, 0, len(marked.text))

    def _draft(self, marked: Marked, start: int, end: int) -> Draft:
        sheet = marked.sheet
        mentions = [one for one in marked.mentions if start <= one.start < end]
        finder = Topics(sheet, self._vocabulary, self._matters)
        words = sheet.indexes(start, end)
        topics = [one for one in finder.find(set(words) - marked.refused) if _is_meant(marked, one)]
        if not any(one.excluded and (one.key or one.period) for one in mentions):
            refused = finder.find(marked.refused.intersection(words))
            topics += [replace(one, excluded=True) for one in refused if one.key and one.sure > SHAKY]
        return Draft(marked, words, [Found(one, marked) for one in (*mentions, *topics)])


def _is_meant(marked: Marked, topic: Mention) -> bool:
    """Away from the records themselves, a topic must be plain to count."""
    words = marked.sheet.run_of(topic)
    if (
        marked.names_records
        or marked.slot in ("topics", "entry", "records")
        or marked.sheet.chance(words, "topics") > 0.6
    ):
        return True
    alone = (
        topic.sure > SHAKY and set(marked.loose) <= set(words) and len(marked.sheet.words) <= len(words) + 4
    )
    return bool(topic.key) and (alone or marked.sheet.is_subject(words[0]))
