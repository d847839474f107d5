"""The topics of a clause, from the words that nothing else accounts for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from intake.triage.reading.english import listed
from intake.triage.reading.offline.gazetteer import Profile
from intake.triage.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, UNSURE, Mention, Sheet
from intake.triage.reading.offline.senses import Fit
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import closing, cue

_ANY_SUBJECT = cue("(any|every|all|whatever( the)?|regardless of( the)?) (subject|topic)s?")
_PURPOSE = cue(
    r"on behalf of( (?!to )\w+){1,6}|at your \w+ convenience",
    "financial (years?|yrs?)",
    "(before|ahead of|in time for) (the|my|our) [^,;:]*",
    "(for (my|our|an?)|to (help|support|understand|use)|so (i|we|that)|under the|pursuant to"
    "|in (pdf|electronic)|on an? (separate|different|related|unrelated|side)) [^,;:]*",
)
_ABOUT_AGAIN = closing("(and|or|as well as|also) (about|on|regarding|concerning)( the)?")
_LEAST_CHANCE = 0.04
_IDLE = EMPTY_WORDS | listed("offices", "regions", "any_place")
# Filler, except as what the records are about.
_SOMETIMES_TELLING = frozenset({"traffic", "access", "supply", "development", "expansion", "code"})


@dataclass(frozen=True)
class Topics:
    """Finds topics in one clause. The words of the message's matters are theirs, and no topic's."""

    sheet: Sheet
    vocabulary: Vocabulary
    matters: Sequence[Profile]

    def find(self, part: Collection[int]) -> list[Mention]:
        """Topics for some of the clause's words, beyond those that they name outright."""
        sheet = self.sheet
        if any(sheet.indexes(*found.span())[0] in part for found in _ANY_SUBJECT.finditer(sheet.text)):
            return []
        purpose = {index for found in _PURPOSE.finditer(sheet.text) for index in sheet.indexes(*found.span())}
        wanted = [
            index in part and sheet.free(index) and index not in purpose and self._may_be_one(index)
            for index in range(len(sheet.words))
        ]
        runs = [run for run in sheet.runs(wanted) if self._telling(run)]
        if not runs:
            return []
        named = [mark for index in part if (mark := sheet.marks[index]) and mark.field == "topics"]
        said_to_be = [run for run in runs if any(map(sheet.is_subject, self._telling(run)))]
        known = [
            run for run in runs if any(self.vocabulary.topics.knows(sheet.forms[index]) for index in run)
        ]
        tagged = [run for run in runs if any(sheet.tag(index) == "topics" for index in run)]
        likeliest = [run for run in runs if run in said_to_be + known + tagged]
        main = [] if named else [self._main(likeliest or runs)]
        found = main + self._further(runs, {mention.key for mention in (*named, *main)})
        return found + self._unaccounted(runs, [*named, *found])

    def _may_be_one(self, index: int) -> bool:
        word = range(index, index + 1)
        if self.sheet.forms[index] in _IDLE:
            return True
        if self.vocabulary.topics.says(self.sheet.forms[index]) and self.sheet.chance(word, "nothing") < 0.6:
            return True
        least = (
            _LEAST_CHANCE / 5
            if self.sheet.is_subject(index) or self.sheet.form(self.sheet.link(index)) in ("with", "w")
            else _LEAST_CHANCE
        )
        return self.sheet.chance(word, "topics", "body") > least

    def _telling(self, run: range) -> list[int]:
        return [index for index in run if self._tells(index)]

    def _tells(self, index: int) -> bool:
        word, form = self.sheet.words[index], self.sheet.forms[index]
        if any(form in one.named for one in self.matters):
            return False
        if form in _IDLE or len(form) < 2:
            sometimes = form in _SOMETIMES_TELLING and self.vocabulary.topics.knows(form)
            return word.text.lower() == "fines" or (sometimes and self.sheet.is_subject(index))
        if form in self.vocabulary.own_words and (word.capitalised or form in listed("bodies")):
            return False
        if any(form in one.kinds for one in self.matters):
            return False
        if not form.isalpha() or any(form in one.described for one in self.matters):
            return self.vocabulary.topics.knows(form)
        return True

    def _fit(self, runs: list[range]) -> Fit:
        phrases, forms = [], []
        for run in runs:
            telling = self._telling(run)
            phrases.append(self.sheet.phrase(range(telling[0], telling[-1] + 1)))
            for index in run:  # idle words stay, since "laid off" needs its "off"
                form = self.sheet.forms[index]
                forms.append(form if index in telling or form in _IDLE - {"fine", "work"} else "")
        return self.vocabulary.topics.fit(" ".join(phrases), forms)

    def _main(self, runs: list[range]) -> Mention:
        sheet = self.sheet
        telling = [index for run in runs for index in self._telling(run)]
        about = any(sheet.is_subject(index) or sheet.tag(index) == "topics" for index in telling)
        first = next(
            (index for index in telling if self.vocabulary.topics.knows(sheet.forms[index])), telling[0]
        )
        inside = self._telling(next(run for run in runs if first in run))
        words, fit = range(inside[0], inside[-1] + 1), self._fit(runs)
        if fit.score >= 0.27 if about else (fit.score >= 0.45 and fit.words >= 0.55):
            key, sure = self._by_its_holder(fit)
            leads = not any(sheet.field_at(index) == "record_types" for index in range(words.start))
            own = any(self.vocabulary.topics.says(sheet.forms[index]) for index in telling)
            if leads and not about and not own:
                sure = min(sure, SHAKY)  # neither said to be the subject, nor in the office's own words
            rivals = tuple(other for other in fit.choices if other != key)
            return sheet.mention("topics", words, key, sure=sure, candidates=rivals, margin=fit.margin)
        near_records = "record_types" in (
            sheet.field_at(words.stop),
            sheet.field_at(sheet.link(words[0]) - 1),
        )
        sure = UNSURE if about else SHAKY if near_records and fit.score > 0.33 else LIKELY
        return sheet.mention("topics", words, sure=sure, state="unplaced", candidates=fit.choices)

    def _by_its_holder(self, fit: Fit) -> tuple[str, float]:
        """Between two close topics, the one that a named office looks after is the likelier."""
        offices = {one.key for one in self.sheet.of("custodians")}
        topics = self.vocabulary.policy.terms["topics"]
        theirs = [key for key in fit.choices if offices.intersection(topics[key].default_custodians)]
        if fit.sure == LIKELY or len(theirs) != 1:
            return fit.key, fit.sure
        return theirs[0], LIKELY if theirs[0] == fit.key and fit.sure == SHAKY else SHAKY

    def _further(self, runs: list[range], keys: set[str]) -> list[Mention]:
        """Other topics in a list: "about repairs and what they cost"."""
        pieces = [piece for run in runs for piece in self._conjuncts(run) if self._telling(piece)]
        fits = {piece: self._fit([piece]) for piece in pieces}
        found = []
        for piece, fit in fits.items():
            partners = [other for other, its in fits.items() if its.key in keys and other != piece]
            clear = fit.words >= 0.6 and fit.margin > 0.2
            if fit.key not in keys and clear and self._is_listed(piece, partners):
                keys.add(fit.key)
                found.append(
                    self.sheet.mention("topics", piece, fit.key, sure=LIKELY if fit.words >= 0.8 else SHAKY)
                )
        return found

    def _unaccounted(self, runs: list[range], topics: list[Mention]) -> list[Mention]:
        """Words beside a topic that are no part of it: another topic, or a site in lower case."""
        sheet, keys = self.sheet, {one.key for one in topics}
        used = {index for one in topics for index in sheet.run_of(one)}
        doubtful = []
        for run in runs:
            telling = self._telling(run)
            if used.intersection(telling):
                continue
            words = range(telling[0], telling[-1] + 1)
            fit = self._fit([run])
            if fit.key not in keys and fit.words >= 0.8 and sheet.follows(words[0], _ABOUT_AGAIN):
                doubtful.append(sheet.mention("topics", words, fit.key, sure=fit.sure))
        return doubtful

    def _conjuncts(self, run: range) -> list[range]:
        cuts = [index for index in run if self.sheet.forms[index] in ("and", "or")]
        starts = [run.start, *(cut + 1 for cut in cuts)]
        return [range(start, stop) for start, stop in zip(starts, [*cuts, run.stop], strict=True)]

    def _is_listed(self, piece: range, partners: list[range]) -> bool:
        """Whether "and" or a comma joins a piece to another topic."""
        sheet = self.sheet
        neighbours = []
        if sheet.form(piece.start - 1) in ("and", "or"):
            neighbours.append(piece.start - 2)
        elif sheet.gap(piece.start) == ",":
            neighbours.append(piece.start - 1)
        if sheet.form(piece.stop) in ("and", "or"):
            right = piece.stop + 1
            while sheet.form(right) in ("the", "on", "about"):
                right += 1
            neighbours.append(right)
        elif piece.stop < len(sheet.words) and sheet.gap(piece.stop) == ",":
            neighbours.append(piece.stop)
        return any(
            sheet.field_at(index) == "topics" or any(index in other for other in partners)
            for index in neighbours
        )
