"""The text of RTF, which is the only body that some Outlook messages have."""

import re
import struct

from intake.triage.extraction.limits import check_count, check_markup
from intake.triage.extraction.plain import decode_labelled

_TOKEN = re.compile(
    rb"\\([a-z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2})+)|\\(.)|([{}])|([^\\{}\r\n]+)", re.S
)
_UNSEEN = {b"*", b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"header", b"footer", b"deleted"}
_CHARACTERS = {
    **dict.fromkeys((b"par", b"line", b"row", b"\n", b"\r"), "\n"),
    **dict.fromkeys((b"tab", b"cell", b"~"), " "),
    **{sign.encode(): sign for sign in "\\{}"},
    b"_": "-",
    b"bullet": "•",
    b"endash": "–",
    b"emdash": "—",
    b"lquote": "‘",
    b"rquote": "’",
    b"ldblquote": "“",
    b"rdblquote": "”",
}
# MS-OXRTFCP starts its dictionary with these bytes.
_DICTIONARY = (
    rb"{\rtf1\ansi\mac\deff0\deftab720{\fonttbl;}{\f0\fnil \froman \fswiss \fmodern \fscript \fdecor MS Sans "
    rb"SerifSymbolArialTimes New RomanCourier{\colortbl\red0\green0\blue0"
    b"\r\n"
    rb"\par \pard\plain\f0\fs20\b\i\u\tab\tx"
)
_WINDOW = 4096


def rtf_text(data: bytes) -> str:
    check_markup(len(data))
    page = re.search(rb"\\ansicpg(\d{3,5})", data[:500])
    charset = f"cp{page[1].decode()}" if page else None
    hidden, pieces = [False], []
    # After \uN comes a stand-in character, for programs that know no Unicode.
    stand_ins, to_skip = 1, 0
    for token in _TOKEN.finditer(data):
        word, number, escaped, symbol, brace, literal = token.groups()
        text, raw = "", bytes.fromhex(escaped.replace(b"\\'", b"").decode()) if escaped else literal
        if brace == b"{":
            hidden.append(hidden[-1])
            check_count(len(hidden), 1000, "levels of nested RTF")
        elif brace:
            hidden = hidden[:-1] or [True]
        elif raw:
            raw = raw[to_skip:]
            text = (
                raw.decode("cp1252", "replace")
                if charset in (None, "cp1252")
                else decode_labelled(raw, charset)
            )
        elif (word or symbol) in _UNSEEN:
            hidden[-1] = True
        elif word == b"uc":
            stand_ins = abs(int(number or 0))
        else:
            text = (
                chr(int(number) % 65536) if word == b"u" and number else _CHARACTERS.get(word or symbol, "")
            )
        to_skip = stand_ins if word == b"u" else 0
        if not hidden[-1]:
            pieces.append(text)
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def decompress(data: bytes) -> bytes:
    """Outlook's compressed RTF: literal bytes, and references into the last 4,096 written."""
    size, method = struct.unpack_from("<4xI4s", data)
    check_markup(size)
    if method == b"MELA":
        return data[16:]
    out, at = bytearray(_DICTIONARY), 16
    while at < len(data) and len(out) < size + len(_DICTIONARY):
        flags, at = data[at], at + 1
        for bit in range(8):
            if not flags >> bit & 1:
                out += data[at : at + 1]
                at += 1
                continue
            offset, length = divmod(int.from_bytes(data[at : at + 2], "big"), 16)
            back, at = (len(out) - offset) % _WINDOW, at + 2
            if not 0 < back <= len(out) or at > len(data):
                return bytes(out[len(_DICTIONARY) :])
            for _ in range(length + 2):
                out.append(out[-back])
    return bytes(out[len(_DICTIONARY) :])
