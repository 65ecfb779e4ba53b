import base64
import os
import warnings
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ._child import Child, Json, running_child
from ._errors import GlyphmendWarning

StrPath = str | os.PathLike[str]
File = StrPath | bytes | bytearray | memoryview


@dataclass(frozen=True, slots=True)
class TextSpan:
    """A word and its box, in points from the lower left of the unrotated page."""

    text: str
    x0: float
    y0: float
    x1: float
    y1: float
    font_size: float
    confidence: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0


@dataclass(frozen=True, slots=True)
class PageInfo:
    width: float
    height: float
    rotation: int


@dataclass(frozen=True, slots=True)
class Repair:
    """A copy of the PDF that looks the same, and copies and searches rightly."""

    data: bytes
    changed: bool
    notes: list[str]


def _given(file: File) -> Json:
    if isinstance(file, (bytes, bytearray, memoryview)):
        return {"bytes": base64.b64encode(file).decode()}
    return {"path": os.path.abspath(file)}


def _options(**options: object) -> Json:
    return {name: value for name, value in options.items() if value is not None}


def _folders(paths: Iterable[StrPath] | StrPath | None) -> list[str] | None:
    if paths is None:
        return None
    return [os.path.abspath(path) for path in ([paths] if isinstance(paths, (str, os.PathLike)) else paths)]


class Document:
    """A PDF, by its path or its bytes. Pages count from 0. Options that are left out come from FONT_PATH and OCR."""

    def __init__(
        self,
        source: File,
        *,
        password: str | None = None,
        ocr: bool | None = None,
        helper_fonts: Iterable[StrPath] | StrPath | None = None,
        font_path: Iterable[StrPath] | StrPath | None = None,
        maps: StrPath | None = None,
        source_text: str | None = None,
    ) -> None:
        options = _options(
            passwords=None if password is None else [password],
            ocr=ocr,
            helperFonts=_folders(helper_fonts),
            fontPath=_folders(font_path),
            maps=None if maps is None else os.path.abspath(maps),
            sourceText=source_text,
        )
        self._opening: Json = {**_given(source), "options": options}
        self._is_closed = False
        opened = self._open(running_child())
        self.page_count: int = opened["page_count"]
        self.is_encrypted: bool = opened["encrypted"]

    def _open(self, child: Child) -> Json:
        opened = self._warned(child.call("open", **self._opening))
        self._child, self._handle = child, opened["handle"]
        self._release = weakref.finalize(self, child.released.append, self._handle)
        return opened

    def _warned(self, result: Json) -> Json:
        name = self._opening.get("path", "PDF")
        for warning in result.get("warnings", []):
            message = warning if isinstance(warning, str) else warning["message"]
            warnings.warn(f"{name}: {message}", GlyphmendWarning, stacklevel=4)
        return result

    def _call(self, method: str, **fields: object) -> Json:
        if self._is_closed:
            raise ValueError("The document is closed.")
        child = running_child()
        if child is not self._child:
            self._open(child)
        return self._warned(child.call(method, handle=self._handle, **fields))

    def close(self) -> None:
        self._is_closed = True
        self._release()

    def __enter__(self) -> "Document":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self.page_count

    def __getitem__(self, page: int) -> str:
        return self.extract_page(page + self.page_count if page < 0 else page)

    def __iter__(self) -> Iterator[str]:
        return map(self.extract_page, range(self.page_count))

    def extract_all(self) -> str:
        """The text of NAME.txt, with a form feed after each page."""
        return str(self._call("text")["text"])

    def extract_page(self, page: int) -> str:
        return str(self._call("text", pages=[page])["text"]).removesuffix("\f")

    def extract_all_markdown(self, *, keep_furniture: bool = False, images: StrPath | None = None) -> str:
        """Figures are saved in the folder `images` if it is given, and the Markdown refers to them by that path."""
        options = _options(keepFurniture=keep_furniture, imageFolder=images and Path(images).as_posix())
        result = self._call("markdown", options=options)
        for name, data in result["images"].items():
            path = Path(images or "", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(data))
        return str(result["markdown"])

    def extract_page_markdown(self, page: int) -> str:
        return str(self._call("markdown", pages=[page])["markdown"])

    def extract_bounds(self, page: int) -> list[TextSpan]:
        """The page's words, in reading order."""
        return [TextSpan(**span) for span in self._call("bounds", pages=[page])["spans"]]

    def get_page_info(self, page: int) -> PageInfo:
        return PageInfo(**self._call("page", pages=[page]))

    def report(self) -> Json:
        """What was changed and what is in doubt, as in NAME.report.json."""
        return dict(self._call("report")["report"])

    def fix(self) -> Repair:
        result = self._call("fix")
        return Repair(base64.b64decode(result["bytes"]), result["changed"], result["notes"])

    def chunks(self, *, size: int | None = None, overlap: int | None = None) -> Iterator[Json]:
        """The objects of NAME.chunks.jsonl."""
        name = os.path.basename(self._opening.get("path", ""))
        yield from self._call("chunks", options=_options(chunkSize=size, chunkOverlap=overlap, file=name))["chunks"]

    def records(self, *, allow_partial: bool = False) -> Iterator[Json]:
        """The events of stream-jsonl, made as they are asked for."""
        handle = self._call("records", options={"allowPartial": allow_partial})["handle"]
        child = self._child
        try:
            while records := child.call("next", handle=handle)["records"]:
                yield from records
        finally:
            child.released.append(handle)

    def map_xml(self, source: File) -> str:
        """An XML or HTML file that holds the PDF's text, with the page, box and font of each printed stretch."""
        return str(self._call("map_xml", **_given(source))["output"])
