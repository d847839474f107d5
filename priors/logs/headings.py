"""The words with which agencies head their columns, in English and French."""

import re
from collections.abc import Iterable
from functools import lru_cache

from priors.logs.cells import plain_words
from priors.logs.mapping import FieldName

MAX_HEADING_LENGTH = 120

_NUMBER = "(?:number|num|nbr|nr|no|n|id|numero)"
_REQUEST = (
    "(?:requests?|req|foia|foi|foil|foip|pra|cpra|prr|opra|rti|rtk|ati|atip|case|file|log|demande|dossier)"
)
_PERSON = "(?:request[eo]r|applicant|customer|submitter|demandeur|requerant)s?"
_RECEIVED = "(?:received?|recieved|receipt|rec d|recd|rcvd|recvd?|rcv d|rec|reception|recue?)"
_CLOSED = "(?:closed?|closure|closing|completed?|completion|fermeture|cloture)"
_ANSWERED = (
    "(?:reply|replied|response|responded|answered|decision|determination|disposition|resolved|resolution"
    "|released?|fulfilled|finalized|out|reponse)"
)
_OTHER_DATES = "due|target|deadline|estimated|expected|echeance|extended|extension|fees?|payment|range|days"

# For each field: words that rule a heading out, then patterns with their weights. The first match counts.
_VOCABULARY: dict[FieldName, tuple[str, dict[str, int]]] = {
    "reference": (
        f"date|phone|fax|pages|days|{_PERSON}|(?:number|no) of|division|org|related|parent|type"
        "|status|^no records",
        {
            f"(?:tracking|control|reference|ref|{_REQUEST}) ?{_NUMBER}"
            f"|{_NUMBER} (?:de |du )?(?:la )?{_REQUEST}": 9,
            "tracking|^reference|^ref$|identifier|identifiant|^control$": 8,
            f"^id$|^{_REQUEST}(?: {_REQUEST})?$": 6,
            f"{_NUMBER}$|^{_NUMBER}": 4,
        },
    ),
    "received": (
        f"{_OTHER_DATES}|{_CLOSED}|{_ANSWERED}|by$|via|how|method|mode"
        "|(?:records|documents) received|updated"
        "|modified|birth",
        {
            f"appeal.* {_RECEIVED}": 5,
            f"(?:original|initial|first) (?:date )?{_RECEIVED}": 9,
            _RECEIVED: 10,
            "submitted|submission|submit|accepted|filed|date in": 8,
            # When staff typed the row in, which may be days after the request came.
            "created?|creation|entered|entry|added|initiated|opened|open date|date open|intake|logged": 6,
            f"requested|{_REQUEST} date|date (?:of |de |de la )?{_REQUEST}": 7,
            "perfected|start|started|timestamp|date of letter|letter date": 4,
            "^dated?(?: time)?$": 3,
        },
    ),
    "closed": (
        f"{_OTHER_DATES}|by$|reasons?|type|code|required|interim|appeal|status|notes?",
        {_CLOSED: 9, f"final {_ANSWERED}|done": 8, f"{_ANSWERED}|end date|date sent": 5},
    ),
    "text": (
        f"date|{_NUMBER}$|type|category|status|fees?|exemptions?|task|{_ANSWERED}|{_PERSON} (?:name"
        "|details?)|by$",
        {
            f"{_REQUEST} (?:description|desc|text|details?|summary)|(?:description|summary|text) of": 10,
            "(?:records?|information|info|documents?|items?|materials?) (?:requested|sought)"
            "|requested (?:records?|information|documents?|items?)|description": 9,
            "summary|abstract|synopsis|details?|desc|sommaire|resume|nature of|wording": 8,
            "subject|objet|sujet|^text|^requests?$|^demande$|^requested$|^records?$|^documents?$": 7,
            "title|titre|topic|regarding|^re$|scope|question|inquiry|content": 4,
        },
    ),
    "requester": (
        f"date|{_NUMBER}|type|category|class|e ?mail|phone|address|city|state|zip|justification|title|fee"
        "|org|organi[sz]ation(?! name$)|company|affiliation|department|agency|staff|officer|file|categorie",
        {
            f"^{_PERSON}$|{_PERSON} (?:s )?(?:full )?name"
            f"|name of (?:the )?{_PERSON}|(?:requested|submitted) by": 9,
            f"^(?!.*organi)(?:.* )?{_PERSON}": 6,
            "^(?:received )?from$|^(?:full |last |contact )?name$|^nom$|^user(?: ?name)?$": 5,
        },
    ),
    "organisation": (
        f"date|{_NUMBER}|type|category|chain|owner|address",
        {
            f"{_PERSON} (?:s )?(?:org|organi[sz]ation|company|affiliation|firm|business)": 9,
            "organi[sz]ation|company|affiliation|^org$|firm|^business(?: name)?$"
            "|organisme|entreprise|behalf": 7,
        },
    ),
    "department": (
        f"date|{_NUMBER}|{_PERSON}|acronym|tracking|{_ANSWERED}",
        {
            "custodians?|departments?|dept|action office|assigned (?:office|unit)|ministere": 8,
            "office|division|bureau|component|branch|directorate|unit|program|^service$|^direction$": 6,
            "agency|ministry|institution|public body|owner org": 4,
        },
    ),
    "outcome": (
        "date|days|time|fees?|waiver|expedited?|appeal|due|by|office",
        {
            "dispositions?|outcome|determination|(?:closure|closing|closed?) (?:reasons?|type|code)": 9,
            "decision|resolution|results?|resultat|action taken|final action|reason clos(?:ed|ure)": 7,
            "^(?:final |agency )?response(?: type)?$|^reponse$|granted": 5,
        },
    ),
    "status": (
        "date|fees?|waiver|payment|appeal|expedited?",
        {"status|statut|phase|stage|etat|^open closed$": 7},
    ),
    # A bare "location" is as likely to be where an incident happened.
    "location": (
        f"date|{_PERSON}",
        {
            "(?:files?|records?|documents?|response|release) (?:location|folder|path|link|url|stored|kept)"
            "|(?:location of|link to|path to) (?:the )?(?:files?|records?|documents?|response|release)"
            "|^(?:folder|path|link|url|storage(?: location)?)$": 8
        },
    ),
}
_RULES = {
    field: (
        re.compile(rf"\b(?:{veto})\b"),
        [(re.compile(rf"\b(?:{pattern})\b"), weight) for pattern, weight in patterns.items()],
    )
    for field, (veto, patterns) in _VOCABULARY.items()
}


# Databases run the words of a heading together: REQUESTERNAME.
_JOINABLE = (
    "request[eo]r|request(?:ed)?|received|closed?|completed|final|disposition|description|organi[sz]ation"
    "|tracking|control|number|status|summary|subject|first|last|name|date|case|foia|text|type|due|id|no"
)
_RUN_TOGETHER = re.compile(rf"\b(?:{_JOINABLE}){{2,4}}\b")


def heading_words(heading: str) -> str:
    words = plain_words(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading).replace("#", " number "))
    words = _RUN_TOGETHER.sub(lambda run: " ".join(re.findall(_JOINABLE, run[0])), words)
    return re.sub(r"(?<=\bdate)(?=[a-z]{3})|(?<=[a-z]{3})(?=date\b)", " ", words)


@lru_cache(maxsize=4096)
def _weights(heading: str) -> dict[FieldName, int]:
    words = heading_words(heading)
    # A bilingual heading, or one with a remark in brackets, may be known by its first part.
    spellings = (words, heading_words(re.split(r"[(/|]", heading)[0]))
    found: dict[FieldName, int] = {}
    for field, (veto, patterns) in _RULES.items():
        for spelling in spellings:
            weight = next((weight for pattern, weight in patterns if pattern.search(spelling)), 0)
            if weight and not veto.search(spelling):
                found.setdefault(field, weight)
    return found


def weights(heading: str) -> dict[FieldName, int]:
    """The fields that a heading may name, each with a weight from 1 to 10."""
    return _weights(heading) if 0 < len(heading) <= MAX_HEADING_LENGTH else {}


def fields_named(headings: Iterable[str]) -> set[FieldName]:
    """The fields named by a row, counting one for each cell."""
    return {max(found, key=found.__getitem__) for found in map(weights, headings) if found}


def names_a_closing(heading: str) -> bool:
    """Not only a reply, which an open request may have had too."""
    return weights(heading).get("closed", 0) >= 8


def could_name_a_state(heading: str) -> bool:
    """Only its values tell a request's state from the state that its requester lives in."""
    words = heading_words(heading)
    return bool(re.search(r"\b(?:state|situation|progress)\b", words)) and not _RULES["status"][0].search(
        words
    )


def names_another_date(heading: str) -> bool:
    return bool(_RULES["received"][0].search(heading_words(heading)))
