"""Ask the model, or replay what it said before, and check the reply."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from pydantic import ValidationError

from directive.engine.policy import Policy
from intake.triage.reading.model.checking import checked_reading
from intake.triage.reading.model.claims import Claims, FalseClaimError
from intake.triage.reading.model.excerpt import Excerpt
from intake.triage.reading.model.ledger import Ledger, ModelCall
from intake.triage.reading.model.prompt import Example, Prompt, build_prompt, relevant_examples
from intake.triage.reading.model.reply import Reply
from intake.triage.reading.model.settings import ModelSettings
from intake.triage.reading.result import Reading

MAX_EXCERPT_CHARACTERS = 20_000


class ModelFaultError(Exception):
    """The model gave no reading. The message follows "The language model"."""


@dataclass(frozen=True)
class ModelReader:
    settings: ModelSettings
    ledger: Ledger

    def read(
        self,
        text: str,
        received: date,
        policy: Policy,
        offline: Reading,
        examples: Iterable[Example] = (),
        trace_id: str = "",
    ) -> Reading:
        """`offline` is the offline reader's reading: the reply is held against it."""
        excerpt = Excerpt(text, offline)
        if not excerpt.text:
            raise ModelFaultError("was not asked, as there is no request to show it")
        if len(excerpt.text) > MAX_EXCERPT_CHARACTERS:
            raise ModelFaultError("was not asked, as the request is too long to show it whole")
        relevant = relevant_examples(examples, excerpt.text, policy)
        reply = self._ask(build_prompt(excerpt.text, received, policy, offline, relevant), trace_id)
        try:
            return checked_reading(reply, Claims(excerpt, offline, received, policy))
        except FalseClaimError as error:
            raise ModelFaultError(str(error)) from None

    def _ask(self, prompt: Prompt, trace_id: str) -> Reply:
        key = prompt.key(self.settings.model)
        if reply := self._replay(key):
            return reply
        if not self.ledger.reserve(self.settings.daily_cap):
            raise ModelFaultError(f"was not asked, as today's cap of {self.settings.daily_cap:,} is reached")
        # Importing openai takes longer than reading a file of requests offline.
        from intake.triage.reading.model.client import call_model

        call = call_model(prompt, self.settings, trace_id)
        self.ledger.record(call)
        if call.error:
            raise ModelFaultError(call.error)
        return Reply.model_validate_json(call.reply)

    def _replay(self, key: str) -> Reply | None:
        stored = self.ledger.cached(key) or ""
        try:
            reply = Reply.model_validate_json(stored)
        except ValidationError:
            return None
        self.ledger.record(ModelCall(key, self.settings.model, stored, cached=True))
        return reply
