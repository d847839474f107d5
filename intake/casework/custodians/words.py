"""The words that a custodian is shown, and the check that they do not say who is asking."""

from itertools import groupby

from django.template.loader import render_to_string

from directive.engine.policy import Policy
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.cases.quoting import particulars_in
from intake.casework.letters.plain_text import tidy
from intake.casework.searches.models import Search
from intake.casework.searches.order import Order
from intake.casework.searches.progress import Progress


class NamesRequesterError(RefusedError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(
            f"Nothing was sent, as “{'”, “'.join(names)}” says who is asking. "
            "Take it out or, if it is what must be searched for, tick the box below."
        )


def standard_words(search: Search, policy: Policy) -> str:
    context = {"search": search, "order": Order(search, policy), "progress": Progress(search, policy)}
    lines = render_to_string("searches/_ordered.txt", context).splitlines()
    return tidy("\n".join(" ".join(line.split()) for line in lines))


def requester_named_in(text: str, case: Case) -> list[str]:
    return list(dict.fromkeys(span.of(text) for span in sorted(particulars_in(case, text))))


def require_anonymous(text: str, case: Case) -> None:
    if names := requester_named_in(text, case):
        raise NamesRequesterError(names)


def passages(words: str) -> list[tuple[bool, str]]:
    """Each run of lines, and whether it is a quotation, which is marked with ">" as in mail."""
    runs = groupby(words.splitlines(), lambda line: line.startswith(">"))
    joined = (
        (is_quote, "\n".join(line.removeprefix(">") for line in lines).strip()) for is_quote, lines in runs
    )
    return [(is_quote, text) for is_quote, text in joined if text]
