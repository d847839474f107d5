from intake.api.public.portal.actions import replying
from intake.api.public.portal.actions.filing import Filing, count_saved_request, file_request
from intake.api.public.portal.progress import RequestProgress
from intake.casework.cases.tasks import read_case
from intake.casework.outsiders.links import new_token
from intake.office.demo.stage import Stage, step


@step()
def file_by_form(stage: Stage, name: str, address: str, text: str) -> None:
    """With a postal address, so that a demo that has a mail server emails nobody."""
    case = file_request(Filing(visit=new_token(), name=name, address=address, text=text))
    read_case(case.number)
    case.refresh_from_db()
    stage.cases[stage.name] = case


@step(days=2)
def answer_on_their_page(stage: Stage, answer: str) -> None:
    question = RequestProgress(stage.case).question
    replying.answer_question(stage.case, question.key if question else "", answer)


@step()
def take_published_records(stage: Stage) -> None:
    count_saved_request(new_token())
