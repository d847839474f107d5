"""The text of RTF, which is also the only body that some Outlook messages have."""

import re
from dataclasses import dataclass, field, replace

from intake.triage.extraction.arrival import Words
from intake.triage.extraction.documents import parts
from intake.triage.extraction.documents.tick_boxes import box
from intake.triage.extraction.limits import check_count, check_markup
from intake.triage.extraction.plain import charset_of_code_page, decode_labelled

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2})+)|\\(.)|([{}])|([^\\{}\r\n]+)", re.S
)
_NOT_THE_BODY = re.compile(
    r"\*|fonttbl|colortbl|stylesheet|info|pict|(header|footer)[lrf]?|mmathPr|fldinst|shprslt|nonshppict|sp"
)
_CELL_END = "\x1f"
_CHARACTERS = {
    **dict.fromkeys(("par", "line", "row", "sect", "page", "column", "nestrow", "\n", "\r"), "\n"),
    **dict.fromkeys(("tab", "~", "emspace", "enspace", "qmspace", "nestcell"), " "),
    **{sign: sign for sign in "\\{}"},
    "cell": _CELL_END,
    "_": "-",
    "bullet": "•",
    "endash": "–",
    "emdash": "—",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}
_UNSEEN = {"v", "strike", "striked", "deleted"}
_CODE_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_SYMBOLS = 2
_CODE_PAGE_OF_FONT = {77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_CODE_PAGE_OF_FONT |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_NO_RESULT = 25
_TWIPS_TO_A_POINT = 20


@dataclass
class _Group:
    # Where its text goes: the body, an entry of a drop-down list, a comment, or nowhere.
    into: list[str] | None
    unseen: frozenset[str] = frozenset()
    font: int = 0
    # After \uN come this many stand-in characters, for programs that know no Unicode.
    stand_ins: int = 1
    # The control word that made it a form field or a picture, and the numbers given inside it.
    kind: str = ""
    numbers: dict[str, int] = field(default_factory=dict)


def rtf_words(data: bytes) -> Words:
    check_markup(len(data))
    return _Reader().read(data)


class _Reader:
    def __init__(self) -> None:
        self._body: list[str] = []
        self._groups = [_Group(self._body)]
        self._code_page, self._to_skip = 1252, 0
        self._font_charsets: dict[int, int] = {}
        self._entries: list[list[str]] = []
        self._comments: list[list[str]] = []
        self._unread: list[str] = []

    def read(self, data: bytes) -> Words:
        at = 0
        while token := _TOKEN.search(data, at):
            word, number, escaped, symbol, brace, literal = token.groups()
            at = token.end() + (abs(int(number or 0)) if word == b"bin" else 0)
            to_skip, self._to_skip = self._to_skip, 0
            if brace == b"{":
                self._groups.append(replace(self._groups[-1], kind=""))
                check_count(len(self._groups), 1000, "levels of nested RTF")
            elif brace:
                self._close(self._groups.pop())
            elif word or symbol:
                self._control((word or symbol).decode("latin-1"), None if number is None else int(number))
            elif self._groups[-1].into is not None:
                raw = bytes.fromhex(escaped.replace(b"\\'", b"").decode()) if escaped else literal
                self._write(self._decoded(raw[to_skip:]))
                self._to_skip = max(to_skip - len(raw), 0)
        text = "".join(self._body).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        lines = (
            parts.table_row(line.split(_CELL_END)) if _CELL_END in line else line for line in text.split("\n")
        )
        unread = [*self._unread, *(parts.comment("".join(said)) for said in self._comments)]
        return Words("\n".join(lines), unread=tuple(dict.fromkeys(unread)))

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.into is not None and (not group.unseen or text == "\n"):
            group.into.append(text)

    def _decoded(self, raw: bytes) -> str:
        charset = self._font_charsets.get(self._groups[-1].font, 0)
        if charset == _SYMBOLS and len(raw.strip()) == 1:
            return "".join(" " if code == 32 else chr(0xF000 + code) for code in raw)
        page = _CODE_PAGE_OF_FONT.get(charset, self._code_page)
        # Some programs write UTF-8 as it is, which `decode_labelled` notices.
        if page == 1252 and (raw.isascii() or raw.decode(errors="ignore").encode() != raw):
            return raw.decode("cp1252", "replace")
        return decode_labelled(raw, charset_of_code_page(page))

    def _control(self, word: str, number: int | None) -> None:
        group = self._groups[-1]
        if word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word == "u" and number is not None:
            self._write(chr(number % 65536))
            self._to_skip = group.stand_ins
        elif word in _UNSEEN:
            group.unseen = group.unseen - {word} if number == 0 else group.unseen | {word}
        elif word == "plain":
            group.unseen, group.font = frozenset(), 0
        elif word in _CODE_PAGES:
            self._code_page = _CODE_PAGES[word]
        elif number is None:
            self._begin(word, group)
        else:
            self._set(word, number, group)

    def _set(self, word: str, number: int, group: _Group) -> None:
        if word == "uc":
            group.stand_ins = abs(number)
        elif word == "ansicpg":
            self._code_page = number
        elif word == "f":
            group.font = number
        elif word == "fcharset":
            self._font_charsets[group.font] = number
        else:
            group.numbers[word] = number

    def _begin(self, word: str, group: _Group) -> None:
        """A word with no number may say what its group is."""
        if word in ("formfield", "pict"):
            group.kind, group.numbers, self._entries = word, {}, []
        if word in ("ffl", "annotation"):
            group.into = []
            (self._entries if word == "ffl" else self._comments).append(group.into)
        elif word in ("shptxt", "footnote"):
            group.into = self._body
            self._write("\n" if word == "shptxt" else " ")
        elif word == "object":
            self._unread.append(parts.OBJECT)
        elif _NOT_THE_BODY.fullmatch(word):
            group.into = None

    def _close(self, group: _Group) -> None:
        self._groups = self._groups or [_Group(None)]
        numbers = group.numbers
        if group.kind == "pict":
            size = (
                numbers.get(goal, 0) * numbers.get(scale, 100) / 100 / _TWIPS_TO_A_POINT
                for goal, scale in (("picwgoal", "picscalex"), ("pichgoal", "picscaley"))
            )
            self._unread += [parts.PICTURE] * parts.could_hold_text(*size)
        elif group.kind == "formfield" and not group.unseen:
            result = numbers.get("ffres", _NO_RESULT)
            result = numbers.get("ffdefres", 0) if result == _NO_RESULT else result
            if numbers.get("fftype") == 1:
                self._body.append(box(result == 1) + " ")
            elif numbers.get("fftype") == 2:
                self._body.append(parts.chosen(["".join(entry) for entry in self._entries], result))
