class Refusal(Exception):
    """The rules cannot do what was asked. `field` names the input at fault, where there is one.

    A rule refuses before it rolls: a refusal saves nothing, so a later one would be a free second try.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
