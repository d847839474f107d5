import re

from django.urls import URLResolver, get_resolver

SAMPLES = {"reference": "RQ-0001", "app_label": "priors", "url": "nothing/", "axis": "topics"}


def routes(resolver=None, prefix="/", namespace=""):
    """Each route as (name, pattern, view)."""
    for entry in (resolver or get_resolver()).url_patterns:
        pattern = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry, pattern, f"{entry.namespace}:" if entry.namespace else namespace)
        else:
            yield f"{namespace}{entry.name}", pattern, entry.callback


def sample_address(pattern):
    def sample(match):
        return SAMPLES.get(match["name"], "1")

    without_groups = re.sub(r"\(\?P<(?P<name>\w+)>[^)]*\)", sample, pattern)
    return re.sub(r"<(\w+:)?(?P<name>\w+)>", sample, without_groups).replace("^", "").replace("$", "")
