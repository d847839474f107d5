"""From a stranger's words to the published records that may answer them, and what each leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from directive import wording
from directive.engine.days import Window, join, subtract
from directive.in_force import in_force
from intake.api.public.library import visibility
from intake.api.public.library.finder import close_to
from intake.api.public.library.models import Publication
from intake.casework.cases.models import Case
from intake.casework.features.models import Feature
from intake.oversight.precedents.history import Asked
from intake.triage.repeats.profile import TextProfile, profile_of

MOST_SUGGESTED = 3


@dataclass(frozen=True)
class Suggestion:
    id: int
    url: str
    title: str
    description: str
    # Such as "2023 to June 2024". Each of these three may be empty.
    covers: str
    leaves_out: str
    # The days that were asked for and that it lacks.
    days_left_out: str

    @property
    def only_the_rest(self) -> str:
        """To add to the request of somebody who takes these records and wants what is left."""
        more = ", and whatever it leaves out" if self.leaves_out else ""
        days = f" I need only {self.days_left_out}{more}." if self.days_left_out else ""
        return f"Leave out what is already published as “{self.title}”.{days}"


def suggestions_for(text: str) -> list[Suggestion]:
    """The best first. The text is neither stored nor logged."""
    if not Feature.PUBLIC_LIBRARY.is_on:
        return []
    asked = _profile(text)
    return [_suggestion(one, asked.periods) for one in close_to(asked)[:MOST_SUGGESTED]]


def publications_like(query: str) -> list[Publication]:
    """For a search box, where one that has every word is always wanted."""
    return close_to(_profile(query), is_search=True)


def suggestions_for_case(case: Case) -> list[Suggestion]:
    """For staff alone: it puts first the productions that the case's proposal found."""
    asked = _profile_of_case(case)
    matched = case.proposal.matches.values_list("prior__production", flat=True) if case.proposal else []
    exact = visibility.less_stopped(visibility.newest_first().filter(production__in=matched)[:MOST_SUGGESTED])
    found = list(dict.fromkeys([*exact, *close_to(asked)]))[:MOST_SUGGESTED]
    return [_suggestion(one, asked.periods) for one in found]


def suggestion_for_case(case: Case, publication: Publication) -> Suggestion:
    return _suggestion(publication, _profile_of_case(case).periods)


def _profile(text: str) -> TextProfile:
    office = in_force()
    return profile_of(text, office.today(), office.policy)


def _profile_of_case(case: Case) -> TextProfile:
    """With the days of its reading, which an officer may have corrected."""
    policy = in_force().policy
    profile = Asked.of_case(case, policy).profile(policy)
    days = join(box.window for box in case.proposal.demand) if case.proposal else []
    return replace(profile, periods=tuple(days) or profile.periods)


def _suggestion(publication: Publication, asked: Sequence[Window]) -> Suggestion:
    lacking = subtract(list(asked), [publication.window]) if publication.window else []
    return Suggestion(
        publication.pk,
        publication.get_absolute_url(),
        publication.title,
        publication.description,
        publication.covers,
        publication.leaves_out,
        wording.listed(map(wording.round_period, lacking)),
    )
