"""Right text from PDFs that copy as garbage. The work is done by the glyphmend program, in one child process."""

from ._document import Document, PageInfo, Repair, TextSpan
from ._errors import (
    ExtractionError,
    GlyphmendError,
    GlyphmendWarning,
    InvalidPdfError,
    LimitError,
    PageNotFoundError,
    PasswordError,
    ZpdfError,
)

__all__ = [
    "Document",
    "ExtractionError",
    "GlyphmendError",
    "GlyphmendWarning",
    "InvalidPdfError",
    "LimitError",
    "PageInfo",
    "PageNotFoundError",
    "PasswordError",
    "Repair",
    "TextSpan",
    "ZpdfError",
]
