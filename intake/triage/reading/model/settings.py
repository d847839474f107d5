"""Which model to ask, where, and within what limits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from urllib.parse import urlsplit

from directive.validation import InputError

EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")


@dataclass(frozen=True)
class ModelSettings:
    model: str
    # None stands for OpenAI's own service.
    base_url: str | None = field(repr=False)
    api_key: str = field(repr=False)
    timeout: float
    daily_cap: int
    # For one reply, with a reasoning model's thinking.
    max_tokens: int
    # Empty leaves it to the server.
    effort: str
    # For a million tokens.
    prompt_price: Decimal
    completion_price: Decimal

    def cost(self, prompt_tokens: int, completion_tokens: int) -> Decimal:
        return (prompt_tokens * self.prompt_price + completion_tokens * self.completion_price) / 1_000_000


def read_settings(environment: Mapping[str, str]) -> ModelSettings | None:
    """None unless FOIA_MODEL is set: a key that happens to be there is not consent to send text."""
    model = environment.get("FOIA_MODEL", "").strip()
    if not model:
        return None
    api_key = environment.get("OPENAI_API_KEY", "").strip()
    if not (api_key.isascii() and api_key.isprintable()):
        raise InputError("OPENAI_API_KEY: it holds a character that no key has; copy it again")
    base_url = environment.get("OPENAI_BASE_URL")
    if base_url is None and not api_key:
        raise InputError("FOIA_MODEL is set, so set OPENAI_BASE_URL to your server, or OPENAI_API_KEY")
    # An empty address is refused too: the client would quietly take it for the hosted service.
    if base_url is not None and not _is_web_address(base_url.strip()):
        raise InputError("OPENAI_BASE_URL: expected an address such as http://127.0.0.1:8080/v1")
    effort = environment.get("FOIA_MODEL_EFFORT", "").strip().lower()
    if effort and effort not in EFFORTS:
        raise InputError(f"FOIA_MODEL_EFFORT: {effort!r} is not one of {', '.join(EFFORTS)}")
    return ModelSettings(
        model=model,
        base_url=base_url and base_url.strip(),
        api_key=api_key or "unused",
        timeout=float(_number(environment, "FOIA_MODEL_TIMEOUT", "60", "0.1", "3600")),
        daily_cap=_whole_number(environment, "FOIA_MODEL_DAILY_CAP", "500", "0"),
        max_tokens=_whole_number(environment, "FOIA_MODEL_MAX_TOKENS", "16000", "1"),
        effort=effort,
        prompt_price=_number(environment, "FOIA_MODEL_PROMPT_PRICE", "0", "0", "100000"),
        completion_price=_number(environment, "FOIA_MODEL_COMPLETION_PRICE", "0", "0", "100000"),
    )


def _is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _whole_number(environment: Mapping[str, str], name: str, default: str, least: str) -> int:
    number = _number(environment, name, default, least, "1000000")
    if number != int(number):
        raise InputError(f"{name}: {number} is not a whole number")
    return int(number)


def _number(environment: Mapping[str, str], name: str, default: str, least: str, most: str) -> Decimal:
    text = environment.get(name, "").strip() or default
    try:
        if Decimal(least) <= Decimal(text) <= Decimal(most):
            return Decimal(text)
    except InvalidOperation:
        pass
    raise InputError(f"{name}: {text!r} is not a number from {least} to {most}")
