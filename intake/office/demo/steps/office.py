"""Steps that belong to no case."""

from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from intake.office.demo.stage import Stage, step


@step()
def turn_on_all_but(stage: Stage, *left_off: str) -> None:
    for feature in Feature:
        switch(feature, on=feature not in left_off, actor=stage.admin)


@step()
def turn_on(stage: Stage, feature: str) -> None:
    switch(Feature(feature), on=True, actor=stage.admin)


@step()
def turn_off(stage: Stage, feature: str) -> None:
    switch(Feature(feature), on=False, actor=stage.admin)
