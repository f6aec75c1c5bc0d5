class Refusal(Exception):
    """The rules cannot do what was asked. `field` names the input at fault, where there is one.

    Raise it before rolling any dice: a refused action is not saved, so refusing after a roll would allow a free reroll.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
