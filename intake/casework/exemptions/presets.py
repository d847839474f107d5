"""Lists that an office can start from. docs/exemptions.md gives their sources."""

from collections.abc import Mapping
from typing import NamedTuple


class Preset(NamedTuple):
    name: str
    # Each citation with its description.
    exemptions: Mapping[str, str]


_US_FEDERAL = {
    "(1)": "Classified national defense or foreign policy information",
    "(2)": "Internal personnel rules and practices",
    "(3)": "Exempted from disclosure by another statute",
    "(4)": "Trade secrets, and confidential commercial or financial information",
    "(5)": "Privileged communications within or between agencies",
    "(6)": "Personal privacy",
    "(7)(A)": "Law enforcement records: interference with proceedings",
    "(7)(B)": "Law enforcement records: the right to a fair trial",
    "(7)(C)": "Law enforcement records: personal privacy",
    "(7)(D)": "Law enforcement records: confidential sources",
    "(7)(E)": "Law enforcement records: techniques and procedures",
    "(7)(F)": "Law enforcement records: danger to life or physical safety",
    "(8)": "Supervision of financial institutions",
    "(9)": "Geological and geophysical information about wells",
}
_UK = {
    # Not exemptions, but grounds for a refusal notice all the same.
    "12": "Cost of compliance exceeds the appropriate limit",
    "14": "Vexatious or repeated requests",
    "21": "Information accessible by other means",
    "22": "Information intended for future publication",
    "22A": "Research",
    "23": "Information supplied by, or relating to, bodies dealing with security matters",
    "24": "National security",
    "26": "Defence",
    "27": "International relations",
    "28": "Relations within the United Kingdom",
    "29": "The economy",
    "30": "Investigations and proceedings conducted by public authorities",
    "31": "Law enforcement",
    "32": "Court records",
    "33": "Audit functions",
    "34": "Parliamentary privilege",
    "35": "Formulation of government policy",
    "36": "Prejudice to effective conduct of public affairs",
    "37": "Communications with His Majesty, and honours",
    "38": "Health and safety",
    "39": "Environmental information",
    "40": "Personal information",
    "41": "Information provided in confidence",
    "42": "Legal professional privilege",
    "43": "Commercial interests",
    "44": "Prohibitions on disclosure",
}

PRESETS = {
    "us-federal": Preset(
        "US Freedom of Information Act",
        {f"5 U.S.C. 552(b){paragraph}": words for paragraph, words in _US_FEDERAL.items()},
    ),
    "uk": Preset(
        "UK Freedom of Information Act 2000", {f"Section {section}": words for section, words in _UK.items()}
    ),
}
