"""Names that recur in imported logs, offered as matters."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from directive.engine.policy import Policy
from directive.engine.scope import AXES
from intake.office.imports.models import Mention, Stage
from intake.office.imports.term_names import name_key, terms_by_name

_CODE = re.compile(r"[A-Z]{3,6}")
# A name that ends in one of these is a site or a company, and not a person or a phrase.
_SITE_OR_COMPANY = re.compile(
    r".+ (?:airport|arena|base|battlefield|bridge|canal|cemetery|college|company|corp|corporation|dairy|dam"
    r"|facility|farms?|forest|harbou?r|hospital|inc|lakeshore|landfill|llc|llp|ltd|marina|memorial|mill|mine"
    r"|monument|park|parkway|pipeline|plant|plc|preserve|prison|project|quarry|recreation area|refinery"
    r"|refuge|reserve|reservoir|school|seashore|site|stadium|station|terminal|trail|university|zoo)"
)
# Words that say what kind of place it is, and not which.
_COMMON_WORDS = frozenset(
    {"national", "state", "county", "city", "federal", "historic", "historical", "the", "and", "of"}
)
_SHORT_FORMS = {"mt": "mount", "ft": "fort", "st": "saint"}
SURE_ROWS = 3


@dataclass(frozen=True)
class NameOffer:
    key: str
    name: str
    # The log's abbreviations of the name, which become its aliases.
    codes: tuple[str, ...]
    rows: int
    example_row: int
    is_stated: bool
    # A commoner offer, or a matter, of which this may be another spelling.
    resembles: str = ""

    @property
    def is_likely(self) -> bool:
        return self.is_stated or bool(self.codes or _SITE_OR_COMPANY.fullmatch(self.key))

    @property
    def is_sure(self) -> bool:
        """Fit to be a matter just as it is written, with no second look."""
        is_whole_name = (
            bool(_SITE_OR_COMPANY.fullmatch(self.key) and _own_words(self.key)) and self.name[0].isupper()
        )
        return not self.resembles and (self.is_stated or (is_whole_name and self.rows >= SURE_ROWS))


def offers(policy: Policy) -> list[NameOffer]:
    """The likely ones first, and then the commonest."""
    taken = {name for axis in AXES for name in terms_by_name(policy, axis)}
    rows: dict[str, set[int]] = defaultdict(set)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    stated = set()
    named = Mention.objects.filter(row__log_import__stage=Stage.DONE).order_by("pk")
    # A row that made no prior comes again with each import of its log, and must count once.
    first_seen: dict[str, int] = {}
    columns = ("key", "name", "row_id", "row__fingerprint", "is_stated")
    for key, name, row, fingerprint, is_stated in named.values_list(*columns).iterator():
        if key and key not in taken:
            rows[key].add(first_seen.setdefault(fingerprint, row))
            spellings[key][name] += 1
            if is_stated:
                stated.add(key)
    names = {key: written.most_common(1)[0][0] for key, written in spellings.items()}
    meanings = _meanings(names, rows)
    codes: dict[str, list[str]] = defaultdict(list)
    for code, key in meanings.items():
        codes[key].append(code)
    found = []
    for key in names.keys() - meanings.keys():
        count = len(rows[key].union(*(rows[code] for code in codes[key])))
        if count > 1 or codes[key] or key in stated:
            aliases = tuple(names[code] for code in codes[key])
            found.append(NameOffer(key, names[key], aliases, count, min(rows[key]), key in stated))
    found.sort(key=lambda offer: (not offer.is_likely, -offer.rows, offer.key))
    return sorted(_with_resemblances(found, policy), key=lambda offer: not offer.is_sure)


def _with_resemblances(ranked: Iterable[NameOffer], policy: Policy) -> Iterator[NameOffer]:
    """Two names are alike when their own words begin alike: Tern Island, and Tern Islands State Park."""
    seen = {_stem(name_key(term.label)): term.label for term in policy.in_use["matters"]}
    for offer in ranked:
        stem = _stem(offer.key)
        yield replace(offer, resembles=seen[stem]) if stem and stem in seen else offer
        seen.setdefault(stem, offer.name)


def _own_words(key: str) -> list[str]:
    words = [word for word in key.split() if word not in _COMMON_WORDS and len(word) > 1]
    return [
        word
        for word in words
        if not _SITE_OR_COMPANY.fullmatch(f"a {word}") and word not in ("recreation", "area")
    ]


def _stem(key: str) -> tuple[str, ...]:
    return tuple(_SHORT_FORMS.get(word, word).removesuffix("s")[:4] for word in _own_words(key)[:2])


def _meanings(names: dict[str, str], rows: dict[str, set[int]]) -> dict[str, str]:
    """For each code, the name that it most often stands beside and could abbreviate."""
    in_row: dict[int, list[str]] = defaultdict(list)
    for key in names:
        if " " in key:
            for row in rows[key]:
                in_row[row].append(key)
    meanings = {}
    for code in (key for key, name in names.items() if _CODE.fullmatch(name)):
        beside = Counter(
            key for row in sorted(rows[code]) for key in in_row[row] if _abbreviates(code, key.split())
        )
        if beside:
            meanings[code] = beside.most_common(1)[0][0]
    return meanings


def _abbreviates(code: str, words: Iterable[str]) -> bool:
    """Whether the code is made of the beginnings of the words, in order, starting with the first."""
    first, *rest = words
    for length in range(1, len(code) + 1):
        if first.startswith(code[:length]):
            left = code[length:]
            if not left or any(_abbreviates(left, rest[skip:]) for skip in range(min(len(rest), 3))):
                return True
    return False
