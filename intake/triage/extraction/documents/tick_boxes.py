"""A form's tick boxes. Every format writes them as characters, and only the ticked choices are kept."""

import re
from dataclasses import dataclass, replace

from intake.triage.extraction.arrival import Words

EMPTY, TICKED = "☐", "☒"
# A square that may only be a bullet. It is a box where another is ticked.
SQUARE = "□"
# The private-use characters are Wingdings' and Wingdings 2's.
_SQUARES = "□❑❒❏❐◻▢⬜\uf06f\uf070\uf071\uf072\uf0a8\uf0a3\uf02a"
_TICKS = "☒☑✅⊠⌧🗹🗷\uf0fd\uf0fe\uf078\uf052\uf053\uf054"
_BARE_TICKS = "✓✔✗✘✕✖\uf0fb\uf0fc\uf04f\uf050"
_START = r"(?:^|(?<=[\s|]))"
_IS_TICKED = re.compile(
    rf"[{_TICKS}]|\[ ?[xX*√{_BARE_TICKS}] ?\]|{_START}_+ ?[xX{_BARE_TICKS}] ?_+"
    rf"|[☐□] ?[xX{_BARE_TICKS}](?!\S)",
    re.M,
)
_IS_EMPTY = re.compile(r"☐|\[[ _]{1,3}\]|(?<!\S)\[\](?!\S)")
_BOX = re.compile(f"([{EMPTY}{TICKED}])")
_ABOUT_HANDLING = re.compile(
    r"(?i)\b(fees?|waive\w*|expedit\w+|deliver\w*|(by|via) e?-?mail|pick ?up|in person|inspect|certif\w+|"
    r"commercial|media|electronic\w*|paper|agree|yes|no)\b"
)
_EDGES = " \t|,;/"


def box(is_ticked: bool) -> str:
    return TICKED if is_ticked else EMPTY


def bullet(character: str) -> str:
    """A list's bullet as it is written out. Some lists are made of boxes."""
    is_box = len(character) == 1 and character in EMPTY + _SQUARES + _TICKS
    return character if is_box else "-"


@dataclass(frozen=True)
class _Choice:
    label: str
    is_ticked: bool


def pasted_form(text: str) -> Words:
    """A text that came with no file. It is left exactly as it is unless it has tick boxes."""
    words = ticked_only(Words(text))
    return words if (words.notes or words.unread) and words.text.strip() else Words(text)


def ticked_only(words: Words) -> Words:
    text = _in_one_spelling(words.text)
    if not _BOX.search(text):
        return _with_stray_marks(words, _as_bullets(words.text))
    lines = [_choices(line) for line in _one_choice_to_a_line(text)]
    empty = [one.label for _, choices in lines for one in choices if not one.is_ticked]
    if TICKED not in text and not all(map(_ABOUT_HANDLING.search, empty)):
        doubt = "None of the tick boxes is ticked, so every choice was read. Check which were meant."
        return replace(words, text=text.replace(EMPTY, "-"), unread=(*words.unread, doubt))
    left_out = [label for label in empty if label.lower() not in ("", "yes", "no")]
    notes = [f"Not ticked, so not read: {'; '.join(left_out)[:500]}."] if left_out else []
    unread = [
        f"“{label[:200]}” is filled in, but its box is not ticked, so it was not read."
        for label in empty
        if re.match(r"(?i)other\b[^:]{0,40}:[\W_]*[^\W_]", label)
    ]
    if any(not one.label for _, choices in lines for one in choices):
        unread.append("Some tick boxes could not be matched to their words.")
    kept = (written for lead, choices in lines if (written := _written(lead, choices)) is not None)
    return replace(words, text="\n".join(kept), notes=(*words.notes, *notes), unread=(*words.unread, *unread))


def _in_one_spelling(text: str) -> str:
    """Marks that have other uses count only beside their opposites."""
    text = _IS_EMPTY.sub(EMPTY, _IS_TICKED.sub(TICKED, re.sub("[\ufe0e\ufe0f]", "", text)))
    if re.search(r"\( \)", text) and re.search(r"\([xX*•]\)", text):
        text = re.sub(r"\([xX*•]\)", TICKED, text).replace("( )", EMPTY)
    if re.search("[◉⦿]", text):
        text = re.sub("[○◯]", EMPTY, re.sub("[◉⦿]", TICKED, text))
    blank = r"(?m:^[ \t]*_{2,6}(?= +\w))"
    if re.search(f"[{EMPTY}{_SQUARES}]|{blank}", text):
        text = re.sub(rf"(?m)[■◼{_BARE_TICKS}]|^[ \t]*[xX](?=\t| +[A-Z])", TICKED, text)
    if TICKED in text:
        text = re.sub(f"[{_SQUARES}]|{blank}", EMPTY, text)
    return text


def _as_bullets(text: str) -> str:
    """Word prints its bullets from a symbol font, in the private-use range."""
    return re.sub(r"(?m)^([ \t]*)[\uf000-\uf0ff□❑❒❏][ \t]*", r"\1- ", text)


def _with_stray_marks(words: Words, text: str) -> Words:
    """A mark with no box round it picks one line out, and nothing shows which others were on offer."""
    mark = f"[xX{_BARE_TICKS}]"
    in_a_table = re.search(rf"(?m)^{mark} \| |\| {mark}$", text)
    if in_a_table or re.search(f"[{_BARE_TICKS}]", text):
        doubt = "Some lines are marked with a tick or a cross, but all were read. Check which were meant."
        return replace(words, text=text, unread=(*words.unread, doubt))
    return replace(words, text=text)


def _one_choice_to_a_line(text: str) -> list[str]:
    """A choice runs on into a line that is wrapped or indented under it."""
    lines: list[list[str]] = []
    indent, is_open = 0, False
    for line in _as_bullets(re.sub(rf"(?m)^([ \t]*{_BOX.pattern})\n+(?=\w)", r"\1 ", text)).split("\n"):
        depth = len(line) - len(line.lstrip())
        has_box = bool(_BOX.search(line))
        if is_open and line.strip() and not has_box and (depth > indent + 1 or line.lstrip()[0].islower()):
            lines[-1].append(line.strip())
        else:
            lines.append([line])
            indent, is_open = depth, has_box and not _BOX.match(line[-1])
    return [" ".join(pieces) for pieces in lines]


def _choices(line: str) -> tuple[str, list[_Choice]]:
    """What leads the line, and its choices. Their boxes may stand before or after them."""
    lead, *rest = _BOX.split(line)
    if not rest:
        return line, []
    boxes, labels = rest[::2], rest[1::2]
    lead = re.sub(r"^\s*([-*•]|\(?\w{1,2}[.)])\s*$", "", lead).strip(_EDGES)
    if lead and not labels[-1].strip(_EDGES):
        split = re.fullmatch(r"(.*[:?|])(.*\w.*)|(.+)\b((?i:yes))", lead)
        lead, first = (split[1] or split[3], split[2] or split[4]) if split else ("", lead)
        labels = [first, *labels[:-1]]
    pairs = zip(boxes, labels, strict=True)
    return lead.strip(_EDGES), [_Choice(label.strip(_EDGES + "_"), mark == TICKED) for mark, label in pairs]


def _written(lead: str, choices: list[_Choice]) -> str | None:
    if not choices:
        return lead
    ticked = [one.label.removesuffix(":") for one in choices if one.is_ticked and one.label]
    if lead and {one.label.lower() for one in choices} <= {"yes", "no"}:
        return f"- {lead.rstrip(':? ')}" if [label.lower() for label in ticked] == ["yes"] else None
    if len(choices) == 1 or not lead:
        return "\n".join(filter(None, [lead, *(f"- {label}" for label in ticked)])) or None
    return f"{lead} {', '.join(ticked)}" if ticked else None
