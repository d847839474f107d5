"""Changes to the sample office's log, made as the desk itself."""

from foia import storage
from intake.casework.searches.models import ProductionFile
from priors import actions
from priors.models import Prior


def prior(reference):
    return Prior.objects.get(reference=reference)


def edit_prior(reference, **changes):
    found = prior(reference)
    return actions.change_prior(found, found.entry().model_copy(update=changes), actor=None)


def recall(reference):
    actions.restrict(prior(reference).production, "recalled", actor=None)


def recalled_twin(reference, twin):
    """Makes every reuse of the prior contested."""
    entry = prior(reference).entry().model_copy(update={"id": twin, "restricted": ["recalled"]})
    return actions.add_production([entry], actor=None)[0]


def store_file(reference, content=b"%PDF records"):
    stored = storage.keep([content])
    return ProductionFile.objects.create(
        production=prior(reference).production, name="records.pdf", checksum=stored.checksum, size=stored.size
    )
