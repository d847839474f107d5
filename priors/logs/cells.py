"""What a single cell says."""

import html
import re
import unicodedata

_EXCEL_ESCAPE = re.compile(r"_x00([01][0-9A-Fa-f])_")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")
_LINE_END = re.compile("\r+\n?|[\x0b\x0c]")
# Leading apostrophes count, so that a value which really starts with one survives the round trip.
_LIKE_A_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_PLACEHOLDER = re.compile(
    r"[\W_]*(?:n/?a|n\.a|s/?o|none|null|nil|nan|nat|tbd|unknown|blank|redacted|x{3,}|value|ref"
    r"|not (?:applicable|available|provided|given)|under agency review"
    r"|(?:\(?b\)? ?\(?\d\)?(?:\(?[a-f]\)?)?[,; ]*)+)?[\W_]*",
    re.IGNORECASE,
)
_LINE_TAG = re.compile(r"(?i)</?(?:p|div|br|ul|ol|tr|table|tbody|h[1-6]|blockquote)(?:\s[^<>]*)?/?>|</li>")
_OTHER_TAG = re.compile(
    r"(?is)<!--.*?-->|<(style|s|del|strike)(?:\s[^<>]*)?>.*?</\1>"
    r"|</?(?:a|b|i|u|em|strong|span|font|sup|sub|td|th|img|html|body|o:p)(?:\s+[\w:-]+=[^<>]*)?\s*/?>"
)
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{2,6}|#[xX][0-9A-Fa-f]{2,5});")


def protect(value: str) -> str:
    """Keep a spreadsheet from running the value as a formula. `clean` undoes this."""
    return f"'{value}" if _LIKE_A_FORMULA.match(value) else value


def clean(value: str) -> str:
    if "_x00" in value:
        value = _EXCEL_ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
    if not value.isprintable():
        value = _INVISIBLE.sub("", _LINE_END.sub("\n", value)).replace("\xa0", " ")
    value = unicodedata.normalize("NFC", value.strip())
    if value.startswith("'") and _LIKE_A_FORMULA.match(value):
        return value[1:].strip()
    if value.startswith('="') and (found := _TEXT_FORMULA.fullmatch(value)):
        return found[1].strip()
    return value


def visible_text(value: str) -> str:
    """Portals export their editors' HTML, at times escaped once more. Other angle brackets are kept."""
    if "<" not in value and "&" not in value:
        return value
    text = value
    for _ in range(2):
        text = re.sub(r"(?i)<li(?:\s[^<>]*)?>", "\n- ", re.sub("(?i)</t[dh]>", " ", text))
        text = _OTHER_TAG.sub("", _LINE_TAG.sub("\n", text))
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if text == value:
        return value
    lines = (" ".join(line.split()) for line in _INVISIBLE.sub("", text).split("\n"))
    return re.sub(r"(?m)^-\n", "- ", "\n".join(filter(None, lines)))


def is_placeholder(value: str) -> bool:
    """Empty, or a mark that stands where a value is missing or was withheld."""
    return not value or (len(value) <= 40 and bool(_PLACEHOLDER.fullmatch(value)))


def plain_words(value: str) -> str:
    """Lower-case words without accents or punctuation, for comparing with a vocabulary."""
    letters = unicodedata.normalize("NFKD", value.casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))
