"""The one `glyphmend pipe` process that all documents share."""

import contextlib
import json
import os
import shutil
import subprocess
import threading
from collections import deque
from typing import Any

from ._errors import BY_KIND, ExtractionError, GlyphmendError

Json = dict[str, Any]


class Child:
    def __init__(self) -> None:
        program = shutil.which("glyphmend")
        if program is None:
            raise GlyphmendError(
                "The glyphmend program is not on PATH. Install Node 26, then run "
                '"npm install --global" on the package that this client came with.'
            )
        # In a session of its own it does not get the Ctrl-C that is meant for Python. It ends when its input does.
        self._process = subprocess.Popen(
            [program, "pipe"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._owner = os.getpid()
        self._lock = threading.Lock()
        # Finalizers run at any moment, so they only note a handle here, and the next request takes it along.
        self.released: deque[int] = deque()

    @property
    def is_alive(self) -> bool:
        """A forked Python must not talk to its parent's child."""
        return self._owner == os.getpid() and self._process.poll() is None

    def call(self, method: str, **fields: object) -> Json:
        with self._lock:
            release = [self.released.popleft() for _ in range(len(self.released))]
            request = {name: value for name, value in fields.items() if value is not None}
            line = self._exchange(json.dumps({"method": method, "release": release, **request}).encode() + b"\n")
        reply = json.loads(line)
        if "error" in reply:
            raise BY_KIND[reply["error"]["kind"]](reply["error"]["message"])
        result: Json = reply["result"]
        return result

    def _exchange(self, request: bytes) -> bytes:
        assert self._process.stdin and self._process.stdout
        line = b""
        try:
            with contextlib.suppress(BrokenPipeError):
                self._process.stdin.write(request)
                self._process.stdin.flush()
                line = self._process.stdout.readline()
        finally:
            # After an interruption too, since its answer would be taken for that of the next request.
            if not line.endswith(b"\n"):
                self._process.kill()
                self._process.wait()
        if not line.endswith(b"\n"):
            raise ExtractionError(
                f"glyphmend ended with status {self._process.returncode} during this call. "
                "See what it printed; it may have run out of memory. The next call starts it again."
            )
        return line


_child: Child | None = None
_starting = threading.Lock()


def running_child() -> Child:
    global _child
    with _starting:
        if _child is None or not _child.is_alive:
            _child = Child()
        return _child
