"""A control for each row of the parameter table."""

from __future__ import annotations

import html
import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from ..scenario import Scenario

_FIRST = (
    "wieven.speed",
    "wieven.max_active",
    "flashlight.cooldown",
    "player.health",
    "world.area_count",
)
_KINDS = ("number", "integer", "flag", "choice", "range")
_ELSEWHERE = ("generator", "format_version", "director.kind")


def _control(row: dict[str, Any]) -> Any:
    value, kind = row["value"], row["kind"]
    if kind == "flag":
        return widgets.Checkbox(value, indent=False)
    if kind == "choice":
        return widgets.Dropdown(options=row["choices"], value=value)
    # A parameter's whole range is far wider than is of use under a mouse.
    size = max(abs(x) for x in (value if kind == "range" else [value])) or 1
    low, high = max(row["min"], -4 * size), min(row["max"], max(4 * size, row["min"] + 1))
    if kind == "number":
        step = 10 ** math.floor(math.log10(high - low) - 1.7)
        return widgets.FloatSlider(
            value, min=low, max=high, step=step, readout_format=".3f" if step < 0.01 else ".2f"
        )
    slider = widgets.IntRangeSlider if kind == "range" else widgets.IntSlider
    return slider(value=value, min=int(low), max=int(high))


class Controls:
    """`panel` holds the groups, each built when it is first opened. `by_address` has the controls."""

    def __init__(self, scenario: Scenario, changed: Callable[[str, Any], None]) -> None:
        self._changed = changed
        self.by_address: dict[str, Any] = {}
        groups: dict[str, list[dict[str, Any]]] = {"main": []}
        for row in scenario._native.settings():
            if row["kind"] in _KINDS and row["name"] not in _ELSEWHERE:
                group = "main" if row["name"] in _FIRST else row["name"].rpartition(".")[0]
                groups.setdefault(group, []).append(row)
        groups["main"].sort(key=lambda row: _FIRST.index(row["name"]))
        self._rows = groups
        self._built: dict[str, list[Any]] = {}
        self.group = widgets.Dropdown(
            options=list(groups), description="Group", layout={"width": "auto"}
        )
        self._box = widgets.VBox(layout={"max_height": "430px", "overflow": "hidden auto"})
        self.panel = widgets.VBox([self.group, self._box], layout={"flex": "0 0 330px"})
        self.group.observe(lambda _: self._open(), "value")
        self._open()

    def _open(self) -> None:
        name = self.group.value
        if name not in self._built:
            self._built[name] = [self._line(row) for row in self._rows[name]]
        self._box.children = self._built[name]

    def _line(self, row: dict[str, Any]) -> Any:
        address = row["name"]
        control = self.by_address[address] = _control(row)
        control.layout.width = "auto"
        control.observe(lambda change: self._changed(address, change.new), "value")
        unit = f" ({html.escape(row['unit'])})" if row["unit"] else ""
        label = widgets.HTML(
            f'<div style="line-height:1.25" class="tex2jax_ignore mathjax_ignore"><b>{html.escape(address)}</b>{unit}'
            f"<br><small>{html.escape(row['meaning'])}</small></div>"
        )
        return widgets.VBox([label, control], layout={"flex": "0 0 auto"})
