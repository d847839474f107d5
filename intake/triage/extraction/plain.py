"""Plain text: one spelling for what editors and mail programs write in many ways."""

import codecs
import re
import unicodedata
from contextlib import suppress

from oxmsg.domain.encodings import encoding_from_codepage

from directive.decoding import decode

_SAME = str.maketrans(
    dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u200a\u202f", " ")
    | dict.fromkeys("\xad\u200b\u2060\ufeff\0\x1a", "")
    | dict.fromkeys("\u2010\u2011", "-")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\ufffd\ue000-\uf8ff]")
# Programs put these labels on anything, so the bytes are better evidence.
_VAGUE_CHARSETS = {"ascii", "utf-8", "iso8859-1", "cp1252", "utf-16", "utf-16-le", "utf-16-be"}
_WIDER_CHARSETS = {"gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_NOT_CHARSETS = {"unicode-escape", "raw-unicode-escape", "punycode", "idna"}


def tidy(text: str) -> str:
    text = _COLOUR_CODE.sub("", text)
    text = re.sub("[\ud800-\udfff]", "\ufffd", text.replace("\r\r\n", "\n").replace("\r\n", "\n"))
    lines = unicodedata.normalize("NFC", text.translate(_SAME)).split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()


def one_line(text: str) -> str:
    return "".join(letter for letter in " ".join(tidy(text[:2000]).split()) if letter.isprintable())


def is_text(text: str) -> bool:
    head = text[:4096].rstrip("\0")
    return len(_NOT_TEXT.findall(head)) <= 2 + len(head) / 25


def charset_of_code_page(number: int) -> str:
    """Windows numbers its encodings, and Python knows only some by those numbers."""
    with suppress(Exception):  # python-oxmsg's two errors share no narrower base
        return codecs.lookup(encoding_from_codepage(number)).name
    return f"cp{number}"


def decode_labelled(data: bytes, charset: str | None) -> str:
    """Decode bytes whose label may be missing, unknown or wrong."""
    try:
        name = codecs.lookup(charset or "ascii").name
        is_utf8 = not data.isascii() and data.decode("utf-8", "ignore").encode() == data
        if name not in _VAGUE_CHARSETS | _NOT_CHARSETS and not is_utf8:
            return data.decode(_WIDER_CHARSETS.get(name, name))
    except (LookupError, ValueError):
        pass
    return decode(data)


def unflow(text: str, *, delete_space: bool) -> str:
    """Undo format=flowed (RFC 3676), where a line that ends in a space runs on."""
    paragraphs: list[tuple[int, list[str]]] = []
    runs_on = False
    for line in text.replace("\r\n", "\n").split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if not runs_on or paragraphs[-1][0] != depth or words == "-- ":
            paragraphs.append((depth, []))
        runs_on = words.endswith(" ") and words != "-- "
        paragraphs[-1][1].append(words[:-1] if runs_on and delete_space else words)
    return "\n".join("> " * depth + "".join(pieces) for depth, pieces in paragraphs)
