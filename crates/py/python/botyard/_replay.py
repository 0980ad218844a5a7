import html
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from _botyard import native


class Replay:
    """A recorded match. As the last value of a notebook's cell, it shows the viewer."""

    def __init__(self, replay: native.Replay) -> None:
        self._replay = replay

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Replay":
        return cls(native.Replay.read(path))

    @classmethod
    def from_bytes(cls, content: bytes) -> "Replay":
        return cls(native.Replay.from_bytes(content))

    @property
    def result(self) -> dict[str, Any]:
        return dict(json.loads(self._replay.result()))

    @property
    def logs(self) -> list[str]:
        """Each seat's log, with its faults and corrections."""
        return self._replay.logs()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file for `botyard watch` or, if the name ends in `.html`, a self-contained page."""
        if Path(path).suffix.lower() in (".html", ".htm"):
            Path(path).write_text(self._replay.html(), encoding="utf-8")
        else:
            self._replay.save(path)

    def _repr_html_(self) -> str:
        frame = 'sandbox="allow-scripts" allowfullscreen style="width:100%;height:620px;border:0"'
        return f'<iframe title="Botyard replay" {frame} srcdoc="{html.escape(self._replay.html())}"></iframe>'

    def __repr__(self) -> str:
        result = self.result
        names = " against ".join(bot["name"] for bot in result["bots"])
        return f"<Replay of {result['game']}: {names}, {result['steps']} steps>"

    def __reduce__(self) -> tuple[Callable[[bytes], "Replay"], tuple[bytes]]:
        return Replay.from_bytes, (self._replay.to_bytes(),)
