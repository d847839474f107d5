"""Choose whose reading stands: the offline reader's if it accounts for the request, or else the model's."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date

from directive.engine.policy import Policy
from directive.validation import InputError
from intake.triage.assessment import Assessment, FindPriors, assess
from intake.triage.reading.model.ledger import Ledger, MemoryLedger
from intake.triage.reading.model.prompt import Example
from intake.triage.reading.model.reader import ModelFaultError, ModelReader
from intake.triage.reading.model.settings import read_settings
from intake.triage.reading.offline import OfflineReader
from intake.triage.reading.result import Reader, Reading

MODES = ("auto", "offline", "model")
# In `auto`, an offline reading that is less sure than this is put to the model.
SURE_WITHOUT_A_MODEL = 0.9


@dataclass(frozen=True)
class ChosenReading:
    """The reading that stands, and what follows from it."""

    reading: Reading
    assessment: Assessment
    # The reading that did not stand, when both readers read.
    other: Reading | None = None
    # The readers turned to the model, whether or not a reading came of it.
    needed_model: bool = False


@dataclass(frozen=True)
class Readers:
    offline_reader: Reader
    model_reader: ModelReader | None = None
    model_first: bool = False

    @classmethod
    def from_environment(
        cls, ledger: Ledger | None = None, environment: Mapping[str, str] = os.environ
    ) -> "Readers":
        mode = environment.get("FOIA_READER", "").strip().lower() or "auto"
        if mode not in MODES:
            raise InputError(f"FOIA_READER: {mode!r} is not one of {', '.join(MODES)}")
        settings = None if mode == "offline" else read_settings(environment)
        if settings is None and mode == "model":
            raise InputError("FOIA_MODEL: the model reader was chosen, so set this to the model's name")
        offline = OfflineReader()
        if settings is None:
            return cls(offline)
        model = ModelReader(settings, MemoryLedger() if ledger is None else ledger)
        return cls(offline, model, model_first=mode == "model")

    @property
    def has_model(self) -> bool:
        return self.model_reader is not None

    def read(
        self,
        text: str,
        received: date,
        policy: Policy,
        find_priors: FindPriors,
        *,
        examples: Iterable[Example] = (),
        ask_model: bool = False,
        trace_id: str = "",
    ) -> ChosenReading:
        """A model's fault never raises: the offline reading stands, with a notice.

        `ask_model` has the model read even when the offline reader is sure. The sure reading
        still stands, and the model's is `other`. `examples` is consumed only if the model reads.
        """
        offline = self.offline_reader.read(text, received, policy)
        assessment = assess(offline, policy, received, find_priors)
        wants_model = self.model_first or not is_accounted_for(offline)
        if not (wants_model or ask_model):
            return ChosenReading(offline, assessment)
        if self.model_reader is None:
            return ChosenReading(_noting(offline, "is not set up") if ask_model else offline, assessment)
        try:
            model = self.model_reader.read(text, received, policy, offline, examples, trace_id)
        except ModelFaultError as fault:
            return ChosenReading(_noting(offline, str(fault)), assessment, needed_model=True)
        if wants_model:
            return ChosenReading(
                model, assess(model, policy, received, find_priors), offline, needed_model=True
            )
        return ChosenReading(offline, assessment, model, needed_model=True)


def is_accounted_for(offline: Reading) -> bool:
    """Whether a model has nothing to add. It cannot settle who may be sent what."""
    open_questions = {one.kind for one in offline.questions} - {"own_records", "special_copy"}
    return not open_questions and offline.confidence >= SURE_WITHOUT_A_MODEL


def _noting(offline: Reading, fault: str) -> Reading:
    notice = f"The language model {fault}, so this is the offline reading."
    return replace(offline, notices=(*offline.notices, notice))
