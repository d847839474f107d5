"""One call to an OpenAI-compatible server, within one time limit."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from time import perf_counter

import openai
from pydantic import BaseModel, Field, ValidationError

from intake.triage.reading.model.ledger import ModelCall
from intake.triage.reading.model.prompt import Prompt
from intake.triage.reading.model.reply import Reply
from intake.triage.reading.model.settings import ModelSettings

RETRIES = 2
MAX_REPLY_TOKENS = 4_000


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
        call = replace(call, error=_status_fault(error.status_code))
    except ValidationError:
        call = replace(call, error="gave a reply that could not be understood")
    except openai.APIConnectionError:
        call = replace(call, error="could not be reached")
    except Exception as error:  # No fault here, even a bad proxy setting, may cost the request.
        call = replace(call, error=f"could not be called ({type(error).__name__})")
    return replace(call, seconds=perf_counter() - started)


def server_fault(settings: ModelSettings) -> str:
    """Why the server cannot be used, found without sending any text. Empty if it answers."""
    client = openai.OpenAI(base_url=settings.base_url, api_key=settings.api_key, timeout=10, max_retries=0)
    try:
        with client:
            client.models.with_raw_response.list()
    except openai.APIStatusError as error:
        # Not every server can list its models.
        return "" if error.status_code in (405, 501) else _status_fault(error.status_code)
    except openai.APIConnectionError:
        return "could not be reached"
    return ""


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
    create = partial(
        client.chat.completions.with_raw_response.create,
        model=settings.model,
        messages=prompt.messages,
        response_format={
            "type": "json_schema",
            "json_schema": {"name": "reading", "strict": True, "schema": prompt.schema},
        },
        max_completion_tokens=MAX_REPLY_TOKENS,
        store=False,
        extra_headers={"X-Request-ID": trace_id} if trace_id else None,
    )
    async with client, asyncio.timeout(settings.timeout):
        try:
            response = await create(temperature=0)
        except openai.BadRequestError as error:
            # Some models accept only their own temperature.
            if error.param != "temperature":
                raise
            response = await create()
        return response.content


def _with_reply(
    call: ModelCall, completion: _Completion, settings: ModelSettings, shape: type[BaseModel]
) -> ModelCall:
    usage, choice = completion.usage, completion.choices[0]
    sent, written = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
    call = replace(call, prompt_tokens=sent, completion_tokens=written, cost=settings.cost(sent, written))
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return replace(call, error="declined to read the request")
    if choice.finish_reason == "length":
        return replace(call, error="was cut off before the end of its reply")
    try:
        return replace(call, reply=shape.model_validate_json(choice.message.content or "").model_dump_json())
    except ValidationError:
        return replace(call, error="gave a reply that could not be understood")


def _status_fault(status: int) -> str:
    causes = {
        401: "did not accept the key",
        403: "did not accept the key",
        404: "was not found at that address",
        429: "was too busy",
    }
    return f"{causes.get(status, 'failed')} (HTTP {status})"
