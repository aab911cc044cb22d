"""A tile level from above, its floors side by side."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..level import Level
from .style import INK, SERIES, Canvas


def draw_tiles(level: Level, ax: Axes) -> Canvas:
    tiles = level.tiles
    floors = np.unique(tiles.z0)
    stride = (tiles.x1.max() - tiles.x0.min()) * 1.1

    def project(x: Any, y: Any, z: Any) -> tuple[Any, Any]:
        return x + stride * np.maximum(np.searchsorted(floors, z, side="right") - 1, 0), y

    for tile, code in zip(tiles.itertuples(), tiles.type.cat.codes, strict=True):
        corner, colour = project(tile.x0, tile.y0, tile.z0), SERIES[code % len(SERIES)]
        ax.add_patch(
            Rectangle(corner, tile.x1 - tile.x0, tile.y1 - tile.y0, fc=colour, ec=INK, alpha=0.5)
        )
    ax.autoscale_view()
    return Canvas(ax, project)
