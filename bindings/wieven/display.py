"""How objects show themselves in a notebook."""

from __future__ import annotations

import base64
import html
import io
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from . import tables
from .arguments import PathLike
from .errors import ScenarioError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURE_FORMATS = ("png", "svg", "pdf")


def picture_format(path: PathLike) -> str:
    if (ending := str(path).lower().rpartition(".")[2]) not in PICTURE_FORMATS:
        raise ScenarioError(f"{path}: a plot's name must end in .{', .'.join(PICTURE_FORMATS)}")
    return ending


def png_of(figure: Figure, dpi: int = 90) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=dpi, metadata={"Software": None})
    return buffer.getvalue()


def image_address(figure: Figure, dpi: int = 90) -> str:
    return "data:image/png;base64," + base64.b64encode(png_of(figure, dpi)).decode()


class Pictured(ABC):
    """Shown in a notebook as its own description and plot."""

    _picture_size = (7.5, 5.5)

    @abstractmethod
    def plot(self, ax: Any = None) -> Any: ...

    def picture(self) -> Figure:
        """Its plot, on a figure of its own that pyplot doesn't manage."""
        from matplotlib.figure import Figure

        figure = Figure(figsize=self._picture_size, layout="constrained")
        self.plot(figure.subplots())
        return figure

    def save_plot(self, path: PathLike) -> None:
        """Write its plot to a `.png`, `.svg` or `.pdf` file."""
        buffer = io.BytesIO()
        self.picture().savefig(buffer, format=picture_format(path), dpi=110)
        tables.write(path, buffer.getvalue())

    def _caption(self) -> str:
        return repr(self).removeprefix("<").removesuffix(">")

    def _repr_html_(self) -> str:
        text = html.escape(self._caption())
        return f'<p style="white-space:pre-wrap">{text}</p><img alt="plot" src="{image_address(self.picture())}">'
