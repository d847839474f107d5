"""Publishing in the library, and summaries for the public log."""

from dataclasses import replace

from directive.in_force import in_force
from foia import storage
from intake.api.public.library import actions
from intake.api.public.library.preview import PublicationPreview, PublicWords
from intake.casework.searches.actions.files import add_file
from intake.casework.searches.models import FileStatus
from intake.office.demo.stage import Stage, step
from priors.models import Production


@step()
def add_record(stage: Stage, name: str, text: str) -> None:
    """With words to search for."""
    stored, search = storage.keep([text.encode()]), stage.case.searches.earliest("pk")
    add_file(stage.case, name, stored, search=search, status=FileStatus.WHOLE, actor=stage.officer)


@step(days=1)
def publish(stage: Stage, title: str, description: str, leaves_out: str = "") -> None:
    production = Production.objects.filter(origins__closing__case=stage.case).earliest("pk")
    offered = PublicWords.to_start_from(production, in_force().policy)
    words = replace(offered, title=title, description=description, leaves_out=leaves_out)
    actions.publish(production, words, PublicationPreview(production, words).digest, actor=stage.supervisor)


@step()
def summarise(stage: Stage, text: str) -> None:
    actions.approve_summary(stage.case, text, actor=stage.officer)
