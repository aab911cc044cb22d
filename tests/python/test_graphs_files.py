"""DOT and GraphML, as people and other tools write them."""

import sys

import networkx as nx
import pandas as pd
import pytest
import wieven as wv

DOT = """digraph {
  hall [label="s", pos="0,0"]
  café [label="k", pos="3,4!"]
  crypt [label="t", pos="9,4"]
  hall -> café
  café -> crypt [label="k"]
}
"""
GRAPHML = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="l" for="all" attr.name="label" attr.type="string"/>
<key id="x" for="node" attr.name="x" attr.type="double"/>
<key id="y" for="node" attr.name="y" attr.type="int"><default>4</default></key>
<graph edgedefault="directed">
<node id="hall"><data key="l">s</data><data key="x">0</data><data key="y">0</data></node>
<node id="café"><data key="l">k</data><data key="x">3</data></node>
<node id="crypt"><data key="l">t</data><data key="x">9</data></node>
<edge source="hall" target="café"/>
<edge source="café" target="crypt"><data key="l">k</data></edge>
</graph></graphml>
"""


@pytest.fixture
def read(tmp_path):
    def read(text, name="my map.dot", **options):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return wv.load_graph(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("text", "name"), [(DOT, "my map.DOT"), (GRAPHML, "my map.graphml")], ids=["dot", "graphml"]
)
@pytest.mark.parametrize(("head", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_files_from_any_editor_give_the_same_graph(read, text, name, head, newline):
    graph = read(head + text.replace("\n", newline), name)
    assert graph.doors.to_numpy().tolist() == [["hall", "café", "", 5], ["café", "crypt", "k", 6]]
    assert graph.solve().path == ["hall", "café", "crypt"]


def test_dot_defaults_subgraphs_chains_and_ports_are_read(read):
    graph = read(
        """strict GRAPH "x" { rankdir=LR; /* a -- z */ "a" [label=s, name=porch]
        subgraph cluster_keys { node [label=k]; edge [label=k]; b -- c }
        a:n -- {b d} -- e  // both
        e [label="e,\nt"]; a -- a }"""
    )
    assert graph.rooms.label.tolist() == ["s", "k", "k", "", "e,\nt"]
    labels = {a + b: label for a, b, label, _ in graph.doors.to_numpy() if a < b}
    assert labels == {"bc": "k", "ab": "", "ad": "", "be": "", "de": ""}
    assert not graph.links().one_way.any()


@pytest.mark.parametrize("ending", ["dot", "graphml"])
def test_exports_read_back_the_same_whatever_the_names(tmp_path, ending):
    names = ["node", "a:b", 'say "hi"', "<b>&", "back\\", "\\n", "two\nlines", "é $x$", "-1"]
    odd = wv.Graph.from_networkx(nx.MultiGraph([*nx.path_graph(names).edges] * 2), "node", "-1")
    for graph in (odd, wv.generate("crypt", 1).graph):
        graph.save(tmp_path / f"out.{ending}")
        for again in (
            wv.load_graph(tmp_path / f"out.{ending}"),
            wv.Graph.from_networkx(graph.to_networkx()),
        ):
            pd.testing.assert_frame_equal(again.rooms, graph.rooms)
            assert sorted(again.doors.to_numpy().tolist()) == sorted(
                graph.doors.to_numpy().tolist()
            )


def problems(read, text, name):
    with pytest.raises(wv.ScenarioError) as caught:
        read(text, name)
    return [line.partition(name)[2] for line in str(caught.value).splitlines()]


def test_all_of_a_dot_files_problems_come_at_once(read):
    text = DOT.replace('"9,4"', '"3,4"').replace(
        "}", '// more\nhall [label=t]\nwell [label=s, pos="nan,1"]\nwell -> typo [length="1,5"]\n}'
    )
    assert problems(read, text, "bad.dot") == [
        ":4: room 'crypt': is on the same spot as room 'café'",
        ":8: room 'hall': is a duplicate of the id on line 2, with another label",
        ":9: room 'well': x is 'nan', but must be a finite number",
        ":10: door 'well' to 'typo': length is '1,5', but must be a finite number with a decimal "
        "point, not a comma",
        ":10: room 'typo': has no position, though other rooms do",
    ]


def test_all_of_a_graphml_files_problems_come_at_once(read):
    text = GRAPHML.replace(">3<", ">3,5<").replace('id="crypt"', 'id="hall"')
    found = problems(read, text, "bad.graphml")
    expected = [": has no goal", ":8: room 'café': x is '3,5'", ":9: room 'hall': is a duplicate"]
    expected.append(":11: door 'café' to 'crypt': 'crypt' is not a room")
    assert [line[: len(start)] for line, start in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        (DOT.replace("hall ->", "hall =>"), "a.dot", ":5: is not DOT"),
        (DOT.replace("}", ""), "a.dot", ":6: ends before"),
        (DOT + DOT, "a.dot", ":8: holds a second graph"),
        (DOT.replace('label="k",', 'label="s",'), "a.dot", ":3: room 'café': is a second start"),
        (DOT.encode("latin-1"), "a.dot", ":3: is not UTF-8"),
        ("digraph" + "{" * 500 + "a" + "}" * 500, "a.dot", "nested too deeply"),
        ("", "a.dot", ":1: ends before"),
        (GRAPHML.replace("</edge>", ""), "a.graphml", ":12: is not XML"),
        ("<svg/>", "a.graphml", ":1: holds 0 GraphML graphs"),
        (DOT, "a.txt", "must end in"),
    ],
    ids=range(10),
)
def test_a_broken_file_is_told_where_and_why(read, content, name, expected):
    assert expected in problems(read, content, name)[0]


def test_limits_are_stated(read):
    with pytest.raises(wv.ScenarioError, match="limit"):
        read(b" " * (16 * 2**20 + 1))
    with pytest.raises(wv.ScenarioError, match="limit of 20000 rooms"):
        wv.Graph.from_networkx(nx.empty_graph(20_001), 0, 1)
    hoard = nx.path_graph(513)
    nx.set_node_attributes(hoard, "k", "label")
    with pytest.raises(wv.ScenarioError, match="limit of 512 keys"):
        wv.Graph.from_networkx(hoard, 0, 1)


def test_a_missing_extra_is_named(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(wv.MissingExtraError, match=r"wieven\[graphs\]"):
        read(GRAPHML, "a.graphml")


def test_blocks_that_never_close_are_refused_within_the_budget(tmp_path):
    (tmp_path / "open.dot").write_text("graph { a " + "{" * 28 + ", }")
    with pytest.raises(wv.ScenarioError, match="nested too deeply"):
        wv.load_graph(tmp_path / "open.dot")
