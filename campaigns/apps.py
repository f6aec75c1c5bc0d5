from importlib import import_module

from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Actions use the engine and the log, which look actions up. That circle imports rightly only from here,
        # so it must not be left to whichever module or thread comes first.
        import_module("campaigns.actions")
