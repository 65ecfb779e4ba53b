class GlyphmendError(Exception):
    """The message gives the cause and the remedy."""


class InvalidPdfError(GlyphmendError):
    """A file is missing, or cannot be read."""


class PasswordError(InvalidPdfError):
    """The PDF needs a password that was not given."""


class LimitError(InvalidPdfError):
    """The input is past a limit of size or nesting."""


class PageNotFoundError(GlyphmendError, IndexError):
    """The PDF has no page of that index."""


class ExtractionError(GlyphmendError):
    """The program failed or ended. The next call starts it again."""


class GlyphmendWarning(UserWarning):
    """Some of the result is unknown, guessed or unread."""


# pdf-parser's name for the base class.
ZpdfError = GlyphmendError

BY_KIND: dict[str, type[Exception]] = {
    "input": InvalidPdfError,
    "password": PasswordError,
    "limit": LimitError,
    "page": PageNotFoundError,
    "usage": ValueError,
    "internal": ExtractionError,
}
