from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from intake.casework.features.models import EnabledFeature, Feature


@writing()
def switch(feature: Feature, *, on: bool, actor: User | None) -> None:
    """Turning one off hides it. What was recorded while it was on stays."""
    require(actor, Role.ADMIN)
    if on == feature.is_on:
        return
    if on:
        EnabledFeature.objects.create(name=feature)
    else:
        EnabledFeature.objects.filter(name=feature).delete()
    summary = f"Turned {'on' if on else 'off'}: {feature.label}"
    record("feature.switched", "office", summary, actor=actor, before={feature: not on}, after={feature: on})
