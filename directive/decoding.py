"""Bytes to text, for files that people saved in whatever way their editor chose."""

import codecs
import re
import unicodedata

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Likeliest first: a later one is taken only if it reads better.
_LATIN = ("cp1252", "mac_roman", "cp850", "cp1250")
_OTHER_SCRIPTS = [
    "cp1251",
    "koi8_r",
    "cp1253",
    "cp1255",
    "cp1256",
    "cp932",
    "euc_jp",
    "gb18030",
    "big5",
    "cp949",
]
_COMMON_LETTERS = "àáâãäçèéêëíîïñóôöøåúüß" + "ąćčęěłńřśšůźżžőű"
_SAMPLE = 500
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def decode(data: bytes) -> str:
    """Never fails: a byte that means nothing becomes U+FFFD."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _utf8(data[len(mark) :]) if mark == codecs.BOM_UTF8 else data.decode(encoding, "replace")
    if wide := _wide_encoding(data[:4096]):
        return data.decode(wide, "replace")
    if data.isascii() and b"\x1b$B" in data:
        return data.decode("iso2022_jp", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    places = _around_high_bytes(data)
    if _is_mostly_utf8(data):
        return _utf8(data)
    return data.decode(_other_script(data, places) or _latin_encoding(places), "replace")


def _wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32 with no mark, known by where its zero bytes fall."""
    if b"\0" not in head:
        return None
    zeros = [head[at::4].count(0) / max(1, len(head[at::4])) for at in range(4)]
    if min(zeros[2:]) > 0.9 and zeros[0] < 0.1:
        return "utf-32-le"
    if min(zeros[:2]) > 0.9 and zeros[3] < 0.1:
        return "utf-32-be"
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 20, 8 * min(even, odd), 1):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_mostly_utf8(data: bytes) -> bool:
    """As when a line from an older program was pasted in, or the file was cut short."""
    text = data[:1_000_000].decode("utf-8", "surrogateescape")
    sound = len(re.findall("[\xa0-\u017f\u0370-\u04ff\u2010-\u2122\u3000-\u9fff]", text))
    return sound >= max(1, len(_STRAY_BYTE.findall(text)))


def _utf8(data: bytes) -> str:
    strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
    return data.decode("utf-8", "surrogateescape").translate(strays)


def _around_high_bytes(data: bytes) -> list[bytes]:
    """The first bytes above ASCII, each with the three on either side."""
    padded = b"   " + data + b"   "
    found = zip(range(_SAMPLE), _HIGH_BYTE.finditer(padded), strict=False)
    return [padded[match.start() - 3 : match.end() + 3] for _, match in found]


def _other_script(data: bytes, places: list[bytes]) -> str | None:
    """Latin text has an accent here and there; other scripts have whole words of high bytes."""
    crowded = sum(len(set(_HIGH_BYTE.findall(place))) >= 3 for place in places)
    if crowded < max(8, 0.6 * len(places)):
        return None
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    best = from_bytes(data[:1_000_000], cp_isolation=_OTHER_SCRIPTS).best()
    return best.encoding if best else None


def _latin_encoding(places: list[bytes]) -> str:
    """Detectors guess wildly on English with two curly quotes, so each character is judged in place."""

    def sense(encoding: str) -> float:
        total = sum(_sense(place.decode(encoding, "replace")) for place in places)
        return total - (0.5 + len(places) / 10) * (encoding != _LATIN[0])

    return max(_LATIN, key=sense)


def _sense(place: str) -> int:
    """How natural the middle character of seven looks there."""
    before, character, after = place[:3], place[3], place[4:]
    if unicodedata.category(character) in ("Ll", "Lu") and character not in "µƒ":
        return _sense_of_letter(before[-1], character, after[0])
    inside_word = before[-1].isalpha() and after[0].isalpha()
    if character == "’" and inside_word:
        contraction = re.match(r"(?i)(s|t|d|m|ll|re|ve)\b", after) or re.search(
            r"(?i)\b([cdjlmnos]|qu)$", before
        )
        return 3 if contraction else 0
    if character in "“‘«¿¡•":
        return 3 if not before[-1].isalnum() else -2
    if character in "”’»…®™":
        return 3 if not after[0].isalnum() else -1
    if character in "–—":
        return 3 if not inside_word or (before + after).isalpha() or after[0].isupper() else 1
    if character == "\xa0":
        return 2
    if character in "§¶£€°©½·µ":
        return 0 if inside_word else 2
    return -3


def _sense_of_letter(before: str, letter: str, after: str) -> int:
    if not before.isalpha() and not after.isalpha():
        return 2 if letter in "àéèÀ" else -2
    if letter.isupper():
        if before.islower():
            return -3
        return 2 if letter in "ÉÁÅÖÜØŁŠŽČ" or (before.isupper() and letter.lower() in _COMMON_LETTERS) else 0
    if after.isupper():
        return -2
    return 3 if letter == "é" else 2 if letter in _COMMON_LETTERS else 1
