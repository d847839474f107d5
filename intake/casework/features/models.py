from django.db import models


class Feature(models.TextChoices):
    CUSTODIAN_LINKS = "custodian_links", "Links for custodians"
    TRACKS = "tracks", "Tracks and expedition"
    BILLING = "billing", "Invoices and payments"
    SIGN_OFF = "sign_off", "Sign-off before a release"
    PUBLIC_LIBRARY = "public_library", "Public library"
    PUBLIC_FORM = "public_form", "Public request form"
    REQUESTER_PAGES = "requester_pages", "Private pages for requesters"
    PUBLIC_LOG = "public_log", "Public log"

    @property
    def is_on(self) -> bool:
        return EnabledFeature.objects.filter(name=self).exists()


class EnabledFeature(models.Model):
    name = models.CharField(max_length=30, primary_key=True)

    def __str__(self) -> str:
        return Feature(self.name).label


def enabled_features() -> set[str]:
    return set(EnabledFeature.objects.values_list("name", flat=True))
