import pytest

from tests.support.closing import closed, marina_case, priors_of
from tests.support.library import FILES, open_library, publish_production


@pytest.fixture
def case(office, officer):
    open_library()
    case = marina_case()
    case.update(requester_name="Odile Farrant", requester_org="Harbour Watch")
    return closed(case, officer, FILES)


@pytest.fixture
def prior(case):
    return priors_of(case)[0]


@pytest.fixture
def publication(prior, supervisor):
    return publish_production(prior.production, supervisor)
