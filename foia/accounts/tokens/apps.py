from django.apps import AppConfig


class TokensConfig(AppConfig):
    name = "foia.accounts.tokens"
    verbose_name = "API"
