"""One call to an OpenAI-compatible server, within one time limit."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from time import perf_counter
from typing import Any

import openai
from pydantic import BaseModel, Field, ValidationError

from intake.triage.reading.model.ledger import ModelCall
from intake.triage.reading.model.prompt import Prompt
from intake.triage.reading.model.reply import Reply
from intake.triage.reading.model.settings import ModelSettings

RETRIES = 2

# The optional fields that each server and model has refused, so that it is not asked twice.
_refused: dict[tuple[str | None, str], frozenset[str]] = {}
_OPTIONAL = ("temperature", "max_tokens", "max_completion_tokens")


# The client does not validate what a server sends, so the parts that we use are declared here.
class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, le=100_000_000)
    completion_tokens: int | None = Field(None, ge=0, le=100_000_000)


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def call_model(
    prompt: Prompt, settings: ModelSettings, trace_id: str, shape: type[BaseModel] = Reply
) -> ModelCall:
    """A fault is returned as the call's `error`, worded to follow "The language model"."""
    call, started = ModelCall(prompt.key(settings.model), settings.model), perf_counter()
    try:
        # Only an asynchronous call can be cut off while a server drips its reply. It gets a thread
        # because the caller's may already be running an event loop.
        with ThreadPoolExecutor(1) as thread:
            body = thread.submit(asyncio.run, _post(prompt, settings, trace_id)).result()
        call = _with_reply(call, _Completion.model_validate_json(body), settings, shape)
    except (TimeoutError, openai.APITimeoutError):
        call = replace(call, error=f"did not answer within {settings.timeout:g} seconds")
    except openai.APIStatusError as error:
        call = replace(call, error=_status_fault(error), detail=_servers_words(error, settings))
    except ValidationError:
        call = replace(call, error="gave a reply that could not be understood")
    except openai.APIConnectionError:
        call = replace(call, error="could not be reached")
    except Exception as error:  # No fault here, even a bad proxy setting, may cost the request.
        call = replace(call, error=f"could not be called ({type(error).__name__})")
    return replace(call, seconds=perf_counter() - started)


async def _post(prompt: Prompt, settings: ModelSettings, trace_id: str) -> bytes:
    client = openai.AsyncOpenAI(
        base_url=settings.base_url,
        api_key=settings.api_key,
        timeout=settings.timeout,
        max_retries=RETRIES,
        # A request's text goes to the address that was set and to no other.
        http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
    )
    trace_id = re.sub(r"[^!-~]", "", trace_id)[:200]
    server = (settings.base_url, settings.model)
    refused = _refused.get(server, frozenset())
    async with client, asyncio.timeout(settings.timeout):
        while True:
            options = _options(settings, refused)
            try:
                response = await client.chat.completions.with_raw_response.create(
                    model=settings.model,
                    messages=prompt.messages,
                    response_format={
                        "type": "json_schema",
                        "json_schema": {"name": "reading", "strict": True, "schema": prompt.schema},
                    },
                    store=False,
                    extra_headers={"X-Request-ID": trace_id} if trace_id else None,
                    **options,
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                # Gateways leave `param` empty, and name the field only in the message.
                named = {name for name in _OPTIONAL if name in options and name in str(error.body)}
                if not named:
                    raise
                refused |= named
            else:
                _refused[server] = refused
                return bytes(response.content)


def _options(settings: ModelSettings, refused: frozenset[str]) -> dict[str, Any]:
    # Ollama ignores the limit's new name, and OpenAI's reasoning models refuse the old one.
    names = ("max_tokens", "max_completion_tokens") if settings.base_url else ("max_completion_tokens",)
    limit = [name for name in names if name not in refused][:1]
    options: dict[str, Any] = dict.fromkeys(limit, settings.max_tokens)
    if "temperature" not in refused:
        options["temperature"] = 0
    if settings.effort:
        options["reasoning_effort"] = settings.effort
    return options


def _with_reply(
    call: ModelCall, completion: _Completion, settings: ModelSettings, shape: type[BaseModel]
) -> ModelCall:
    usage, choice = completion.usage, completion.choices[0]
    sent, written = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
    call = replace(call, prompt_tokens=sent, completion_tokens=written, cost=settings.cost(sent, written))
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return replace(call, error="declined to read the request")
    if choice.finish_reason == "length":
        return replace(
            call, error="was cut off before the end of its reply", detail="Raise FOIA_MODEL_MAX_TOKENS."
        )
    try:
        return replace(call, reply=shape.model_validate_json(choice.message.content or "").model_dump_json())
    except ValidationError:
        return replace(call, error="gave a reply that could not be understood")


def _status_fault(error: openai.APIStatusError) -> str:
    causes = {
        401: "did not accept the key",
        402: "has no credit left",
        403: "did not accept the key",
        404: "was not found at that address",
        429: "has no credit left" if "insufficient_quota" in str(error.body) else "was too busy",
    }
    return f"{causes.get(error.status_code, 'failed')} (HTTP {error.status_code})"


def _servers_words(error: openai.APIStatusError, settings: ModelSettings) -> str:
    said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
    words = " ".join(str(said or "").replace(settings.api_key, "…").split())
    return f"The server said: {words[:300]!r}." if words else ""
