"""An office's names and wording, indexed once for each policy."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from directive.engine.policy import OtherBody, Policy, Term
from directive.engine.scope import AXES, Axis
from intake.triage.reading.english import Phrase, every_word, listed
from intake.triage.reading.meaning import Embedder
from intake.triage.reading.offline.gazetteer import Gazetteer, place_kinds
from intake.triage.reading.offline.mentions import EMPTY_WORDS, SMALL_WORDS, Field
from intake.triage.reading.offline.record_words import LISTING, record_words
from intake.triage.reading.offline.senses import Fit, Senses, Wording
from intake.triage.reading.offline.spelling import Speller
from intake.triage.reading.patterns import cue
from intake.triage.reading.words import forms_of, root

# Filler in a request, and yet what a topic may be about.
_TELLING = frozenset({"traffic", "access", "code", "supply", "release", "use"})
_IDLE_IN_OFFICES = frozenset(
    {"look", "handle", "manage", "deal", "work", "run", "program", "service", "officer"}
)

# The surest titles first: a body with a president may also have directors.
_CHIEFS = (
    cue("chief executive|ceo|(general|city|town|county) manager|director[- ]general|managing director"),
    cue("superintendent|administrator"),
    cue("(?<!vice )(?<!vice-)president|(vice.)?chancellor|executive director|(?<!deputy )commissioner|mayor"),
)


@dataclass(frozen=True, slots=True)
class Name:
    field: Field
    key: str
    # An alias outranks a label, and a label a name that the reader derived.
    rank: int
    length: int


class Vocabulary:
    def __init__(self, policy: Policy, embedder: Embedder | None) -> None:
        self.policy = policy
        self.embedder = embedder
        self.has_meaning = embedder is not None
        own = [form for form in forms_of(policy.office) if form not in SMALL_WORDS]
        initials = ["".join(form[0] for form in own[start:]) for start in range(len(own) - 2)]
        self.own_words = frozenset([*own, *(one for one in initials if one not in every_word())])
        # Names are filed with their spaces taken out, so that respacing one changes nothing.
        self.names: dict[str, list[Name]] = defaultdict(list)
        self.name_words: set[str] = set()
        self.longest = 1
        for field, key, name, rank in _names(policy):
            self._file(field, key, name, rank)
        self.gazetteer = Gazetteer(policy, _terms(policy, "matters"))
        self.record_words = record_words(policy)
        self.holdings = _holdings(policy)
        self._record_nouns = listed("any_record", "loose_record").union(
            phrase[-1] for phrase in (*self.record_words, *self.holdings)
        )
        self.roles = listed("roles") | _roles(policy)
        self.staff_nouns = self.roles | listed("offices")
        self.custodian_names = frozenset(
            form for term in policy.in_use["custodians"] for form in forms_of(_names_of(term))
        )
        self._kind_of_body = self.own_words & listed("bodies") | {"agency"}
        idle_in_topics = listed("filler") - _TELLING | self._kind_of_body
        self.topics = Senses([_wording(term) for term in policy.in_use["topics"]], embedder, idle_in_topics)
        self.record_types = Senses([_wording(term) for term in policy.in_use["record_types"]], embedder)
        self.custodians = Senses(_custodians(policy), embedder, _IDLE_IN_OFFICES | self._kind_of_body)
        self.bodies = Senses(
            [_holding(body) for body in policy.other_bodies],
            embedder,
            self.own_words | listed("bodies", "regions", "loose_record", "offices", "filler"),
        )
        common = {form for axis in AXES[1:] for term in policy.in_use[axis] for form in forms_of(_text(term))}
        common.update(form for phrase in (*self.record_words, *self.holdings) for form in phrase)
        common.update(place_kinds(), listed("any_record", "offices"))
        self.speller = Speller(self.name_words, common, self._record_nouns, embedder)

    def _file(self, field: Field, key: str, name: str, rank: int) -> None:
        forms = forms_of(name)
        forms = forms[1:] if forms[:1] == ("the",) and len(forms) > 1 else forms
        if forms:
            self.names["".join(forms)].append(Name(field, key, rank, len(forms)))
            self.name_words.update(forms)
            self.longest = max(self.longest, len(forms))

    @cached_property
    def chief(self) -> Fit:
        """The office of whoever heads the whole body."""
        for title in _CHIEFS:
            terms = self.policy.in_use["custodians"]
            if len(keys := [term.key for term in terms if title.search(term.label)]) == 1:
                return Fit(keys[0], score=1, words=1, margin=1)
        return self.custodians.fit("chief executive who heads it", ("head", "chief", "executive", "leader"))

    def fit_custodian(self, phrase: str, forms: Sequence[str]) -> Fit:
        """Every office is the body's, and most have a head, so words for those count only when alone."""
        idle = self._kind_of_body | listed("ranks") - self.custodian_names
        if "it" in forms[:2] and "IT" in phrase:
            phrase, forms = f"{phrase} (information technology)", [*forms, "computer", "technology"]
        kept = [word for word in phrase.split() if idle.isdisjoint(forms_of(word))]
        return self.custodians.fit(
            " ".join(kept) or phrase, [form for form in forms if form not in idle | listed("surely_offices")]
        )

    def kind_named_by(self, form: str) -> str:
        """The one kind of record whose label this word tells from the others: "inspection"."""
        labels = {term.key: forms_of(term.label) for term in self.policy.in_use["record_types"]}
        keys = [key for key, label in labels.items() if root(form) in map(root, label[:-1] or label)]
        return keys[0] if len(keys) == 1 else ""

    def is_record(self, form: str) -> bool:
        return (form,) in self.record_words or form in listed("any_record", "loose_record")

    def is_office_word(self, form: str) -> bool:
        """Whether the office uses a word, or one like it, for a topic or a kind of record."""
        return self.topics.knows(form) or self.record_types.knows(form) or self.is_record(form)

    def is_common(self, form: str) -> bool:
        """Whether a word is ordinary English, and so no name."""
        return (
            self.speller.is_english(form) or self.speller.is_english(root(form)) or self.is_office_word(form)
        )

    def hints_at_records(self, forms: Sequence[str]) -> bool:
        """A quick look, so that long background costs little."""
        return not self._record_nouns.isdisjoint(forms) or "what" in forms

    def is_scope_word(self, form: str) -> bool:
        named = form in self.name_words and form not in EMPTY_WORDS
        return named or form in self._record_nouns or form in listed("times") or form[-2:].isdigit()


def _terms(policy: Policy, axis: Axis) -> Iterator[tuple[str, Term]]:
    """Each term that leads to one in use, with the key of that one."""
    in_use = {term.key for term in policy.in_use[axis]}
    for term in policy.terms[axis].values():
        if (key := policy.successor(axis, term.key)) in in_use:
            yield key, term


def _names(policy: Policy) -> Iterator[tuple[Field, str, str, int]]:
    for axis in AXES:
        for key, term in _terms(policy, axis):
            yield axis, key, term.label, 1
            yield from ((axis, key, alias, 2) for alias in term.aliases)
    for term in policy.in_use["custodians"]:
        if inverted := re.fullmatch(r"(\w+) (?:of|for) (?:the )?(.+)", term.label):
            yield "custodians", term.key, f"{inverted[2]} {inverted[1]}", 0
    ours = {form for axis in AXES[1:] for term in policy.in_use[axis] for form in forms_of(_text(term))}
    ours.update(forms_of(policy.office))
    for body in policy.other_bodies:
        yield "body", body.name, body.name, 1
        words = body.name.split()
        for short in (words[start:] for start in range(1, len(words) - 1)):
            if short[0].istitle() and not (ours | listed("offices", "bodies")).issuperset(
                forms_of(" ".join(short))
            ):
                yield "body", body.name, " ".join(short), 0
    yield "noise", "", policy.office, 0


def _holdings(policy: Policy) -> dict[Phrase, str]:
    """Each thing that another body is said to hold, with that body."""
    return {
        forms: body.name
        for body in policy.other_bodies
        for piece in LISTING.split(body.holds)
        if (forms := tuple(form for form in forms_of(piece) if form not in SMALL_WORDS))
    }


def _names_of(term: Term) -> str:
    return " ".join((term.label, *term.aliases))


def _text(term: Term) -> str:
    return f"{_names_of(term)} {term.description}"


def _wording(term: Term, related: tuple[str, ...] = ()) -> Wording:
    return Wording(term.key, (term.label, *term.aliases), term.description, related)


def _holding(body: OtherBody) -> Wording:
    return Wording(body.name, (body.holds or body.name,), body.holds, (body.name,))


def _custodians(policy: Policy) -> list[Wording]:
    """An office is also known by the topics that are its alone."""
    topics = policy.in_use["topics"]
    return [
        _wording(term, tuple(_text(topic) for topic in topics if topic.default_custodians == (term.key,)))
        for term in policy.in_use["custodians"]
    ]


def _roles(policy: Policy) -> frozenset[str]:
    """The job titles in the offices' own names, and in the opening words of their descriptions."""
    openings = (
        f"{term.label} {re.split(r' (?:who|that|which|for|of|in) ', term.description)[0]}"
        for term in policy.in_use["custodians"]
    )
    titles = {
        form for text in openings for form in forms_of(text) if re.search(r"\w{4}([eo]r|ist|ian)$", form)
    }
    return frozenset(titles - EMPTY_WORDS - listed("outsiders") - place_kinds().keys())
