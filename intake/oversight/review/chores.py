from intake.oversight.review.actions import list_new_decisions


def sweep() -> None:
    list_new_decisions()
