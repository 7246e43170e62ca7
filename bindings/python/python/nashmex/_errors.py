"""Exceptions and warnings."""


class Error(Exception):
    """Why there is no result. Its text shows the line at fault, with advice."""

    message: str
    """The cause alone."""
    file: str | None = None
    """The name of the input at fault."""
    line: int | None = None
    """The line at fault, from 1."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.message = text


class InputError(Error, ValueError):
    """The input is wrong or ambiguous."""


class LimitError(Error):
    """A limit on size or time was reached before there was anything to show."""


class UnsupportedError(Error):
    """The question is outside what can be decided."""


class InternalError(Error):
    """A fault in nashmex itself."""


class IncompleteWarning(UserWarning):
    """All that a result says is true, but something may be missing from it."""


class ReadingWarning(UserWarning):
    """A file could be read in another way than was meant."""
