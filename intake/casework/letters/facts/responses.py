"""The letters that go with records, or refuse them."""

from collections.abc import Iterable

from directive import wording
from directive.engine.outcomes import Meaning
from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.letters.facts.notices import timing
from intake.casework.letters.facts.occasion import Facts, Occasion
from intake.casework.letters.plain_text import one_line
from intake.casework.searches import gate
from intake.casework.searches.bundle import ever_released, released_files
from intake.casework.searches.models import Closing, ClosingKind, Origin, ReleasedFile, Resend
from intake.casework.searches.reuse_check import priors_to_send
from intake.casework.searches.stops import is_recalled_whole, stops_on
from priors.models import Production

# Mail servers commonly refuse a message over 25 MB, and encoding adds a third.
MOST_ENCLOSED_BYTES = 15_000_000
MOST_FILES_NAMED = 100
_OUTCOMES = {
    "released_in_full": "We are releasing the records that you asked for, in full.",
    "released_in_part": "We are releasing the records that you asked for in part, and withholding the rest.",
    "withheld_in_full": "We are withholding the records that you asked for, in full.",
    "no_records_located": "We searched, and found no records that answer your request.",
}


def standing_closing(case: Case) -> Closing | None:
    return Closing.objects.standing().filter(case=case).last()


def sent_again(case: Case) -> list[Production]:
    """An office may reuse a search that found nothing, but that sends no records."""
    policy = in_force().policy
    return [one for one in _standing_resends(case) if policy.meaning(one.status) is not Meaning.NO_RECORDS]


def no_longer_sent(case: Case) -> str:
    """The productions that an answer was closed on, and that may no longer go with it."""
    closing, standing = standing_closing(case), _standing_resends(case)
    priors = priors_to_send(case) if closing and closing.outcome else []
    return wording.listed(prior.reference for prior in priors if prior.production not in standing)


def stopped(case: Case, *, earlier_only: bool) -> str:
    """Why the released files cannot be written of as released. Empty if they can."""
    files = [
        file
        for file in ever_released(case)
        if not (file.is_withdrawn or (file.resend.is_stopped if file.resend else earlier_only))
    ]
    if objections := gate.objections(files, stops_on([file.checksum for file in files], case)):
        return f"{' '.join(objections)} See the case's Files."
    closing = None if earlier_only else standing_closing(case)
    for origin in closing.origins.select_related("production") if closing else ():
        if is_recalled_whole(origin.production) and not origin.production.files.exists():
            return f"{_references(origin.production)} was recalled. Reopen the case to put it right."
    return ""


def files_of(case: Case, *, earlier_only: bool) -> list[ReleasedFile]:
    files = (file for file in released_files(case) if file.resend or not earlier_only)
    return list({(file.name, file.checksum): file for file in files}.values())


def can_enclose(files: list[ReleasedFile]) -> bool:
    return 0 < len(files) <= MOST_FILES_NAMED and sum(file.size for file in files) <= MOST_ENCLOSED_BYTES


def needs_exemptions(case: Case, *, earlier_only: bool) -> bool:
    return bool(_withholdings(case, earlier_only))


def withheld_without_exemptions(case: Case, *, earlier_only: bool) -> str:
    """What the officer must supply exemptions for: a part-release from before the desk has none on file."""
    return wording.listed(name for name, cited in _withholdings(case, earlier_only).items() if not cited)


def re_release(occasion: Occasion, exemptions: str = "", enclose: bool = False) -> Facts:
    case = occasion.case
    lines = [
        f"- {_references(production)}, first released on {occasion.said(production.produced_on)}"
        f"{', with some material withheld' if occasion.office.policy.withholds(production.status) else ''}"
        for production in sent_again(case)
    ]
    has_more = case.is_open and case.decision and case.decision.residual
    paragraphs = [
        "Records that you asked for have been released before. We are releasing them to you exactly as "
        "they were released then:\n" + "\n".join(lines),
        f"We are searching for the rest of what you asked for. {timing(occasion)}" if has_more else "",
    ]
    values = {"earlier_releases": "\n\n".join(paragraphs)}
    return _with_records(occasion, values, exemptions, enclose, earlier_only=True)


def final_response(occasion: Occasion, exemptions: str = "", enclose: bool = False) -> Facts:
    closing = standing_closing(occasion.case)
    assert closing is not None
    if closing.repeats:
        outcome = (
            f"It repeats request {closing.repeats}, so we have closed it, and answer under that reference."
        )
    elif closing.kind == ClosingKind.WITHDRAWN:
        outcome = "The request was withdrawn, so we have closed it."
    else:
        outcome = _OUTCOMES.get(closing.outcome, f"The outcome is: {closing}.")
    if sent_again(occasion.case):
        outcome += " Records that had been released before come to you exactly as they were released then."
    return _with_records(occasion, {"outcome": outcome}, exemptions, enclose, earlier_only=False)


def _standing_resends(case: Case) -> list[Production]:
    resends = Resend.objects.filter(release__case=case).select_related("production")
    return list(dict.fromkeys(resend.production for resend in resends if not resend.is_stopped))


def _with_records(
    occasion: Occasion, values: dict[str, str], exemptions: str, enclose: bool, *, earlier_only: bool
) -> Facts:
    case, appeal = occasion.case, occasion.stationery.appeal
    typed = list(filter(None, map(one_line, exemptions.splitlines())))
    if not typed and (uncited := withheld_without_exemptions(case, earlier_only=earlier_only)):
        raise RefusedError(f"State the exemptions for {uncited}.")
    on_file = (one_line(one) for cited in _withholdings(case, earlier_only).values() for one in cited)
    cited = list(dict.fromkeys([*on_file, *typed]))
    files = files_of(case, earlier_only=earlier_only)
    names = [one_line(file.name) for file in files[:MOST_FILES_NAMED]]
    enclosures = files if enclose and can_enclose(files) else []
    more = [f"and {len(files) - len(names):,} more"] if len(files) > len(names) else []
    heading = "These files are enclosed:" if enclosures else "These files come to you separately:"
    values |= {
        "files": f"{_listed(heading, names + more)}\n\n{_kept_elsewhere(case)}",
        "exemptions": _listed("Material is withheld under these exemptions:", cited),
        "appeal": appeal,
    }
    obligatory = (*cited, appeal) if cited else ()
    return Facts(values, verbatim=(*names, appeal), obligatory=obligatory, enclosures=tuple(enclosures))


def _withholdings(case: Case, earlier_only: bool) -> dict[str, list[str]]:
    """Each thing that the letter withholds from, with the exemptions on file for it."""
    closing = standing_closing(case)
    own = list(closing.exemptions) if closing else []
    found, policy = {}, in_force().policy
    for production in sent_again(case):
        if policy.withholds(production.status):
            origin = Origin.objects.filter(production=production).select_related("closing").last()
            found[_references(production)] = list(origin.closing.exemptions) if origin else own
    if closing and not earlier_only and (own or (policy.withholds(closing.outcome) and not found)):
        found["this response"] = own
    return found


def _kept_elsewhere(case: Case) -> str:
    elsewhere = [_references(production) for production in sent_again(case) if not production.files.exists()]
    return (
        f"The records released before as {wording.listed(elsewhere)} come to you separately."
        if elsewhere
        else ""
    )


def _references(production: Production) -> str:
    return wording.listed(production.priors.order_by("pk").values_list("reference", flat=True), most=3)


def _listed(heading: str, entries: Iterable[str]) -> str:
    lines = "".join(f"\n- {entry}" for entry in entries)
    return lines and heading + lines
