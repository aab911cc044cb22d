"""Expressive ranges and responses."""

import pickle

import numpy as np
import pandas as pd
import pytest
import wieven as wv
from matplotlib import pyplot
from wieven.expressive import Response


@pytest.fixture(scope="module")
def found():
    return wv.expressive_range("trail", "length", "turns", n=300, seed=1, bins=8)


def test_each_cell_counts_the_levels_in_it(found):
    table, cells = found.table, found.histogram
    for cell in cells.itertuples():
        inside = table.length.between(cell.x0, cell.x1) & table.turns.between(cell.y0, cell.y1)
        assert inside.sum() == cell.count and cell.low <= cell.share <= cell.high
    assert cells["count"].sum() == 300 and (cells.y0 % 1 == 0.5).all()
    assert pickle.loads(pickle.dumps(found)).histogram.equals(cells)
    assert found.picture().axes[0].get_xlabel() == "length (m)"


def test_the_nearest_seed_gives_the_level_at_that_point(found):
    row = found.table.iloc[17]
    assert found.nearest(row.length, row.turns) == row.level_seed
    longest = found.level_at(1e9, found.table.turns.mean())
    assert longest.seed == found.table.level_seed[found.table.length.idxmax()]


def test_contact_sheets_show_different_levels_and_failures(found):
    assert len({ax.get_title() for ax in found.contact_sheet(1, 2).axes}) == 2
    sheet = wv.contact_sheet(wv.load("trail").replace({"route.search_limit": 1}), [5])
    assert [text.get_text() for text in sheet.axes[0].texts] == ["no level: search_limit"]
    pyplot.close("all")


def test_a_response_holds_the_summary_of_each_setting():
    vary = {"world.area_count": np.array([3, 6]), "route.lookahead": ["complete", "reachable"]}
    found = wv.response("trail", vary, n=100, seed=4)
    setting = wv.load("trail").replace({"world.area_count": 3, "route.lookahead": "reachable"})
    summary = wv.route_summary(wv.routes(setting, 100, 4))
    for measure in ("failure_rate", "length"):
        assert found.grid(measure, "high")[0, 1] == summary.high[measure]
    assert len(found.picture().axes[0].lines) == 2


@pytest.mark.parametrize(
    ("measure", "smoothness", "codependence"),
    [(lambda a, b: 2 * a + b, 1, 0), (lambda a, b: (a > 0) + b, 0, 0), (lambda a, b: a * b, 1, 1)],
)
def test_smoothness_and_codependence_tell_shapes_apart(measure, smoothness, codependence):
    values = {"a": [-2, -1, 0, 1, 2], "b": [-1, 1]}
    rows = [{"measure": "m", "estimate": measure(a, b)} for a in values["a"] for b in values["b"]]
    row = Response("made up", values, pd.DataFrame(rows)).summary().iloc[0]
    assert (row.smoothness, row.codependence) == pytest.approx((smoothness, codependence))


def test_mistakes_are_named():
    with pytest.raises(wv.ScenarioError, match="'lenght' is not a measure.*length"):
        wv.expressive_range("trail", "lenght")
    with pytest.raises(wv.ScenarioError, match="list of values"):
        wv.response("trail", {"world.area_count": 4})
