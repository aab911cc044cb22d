"""GraphML, decoded by networkx an element at a time, so that each problem has its line."""

from __future__ import annotations

import io
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from .errors import optional
from .graph_parts import Draft, Entry

_SPACE = "{http://graphml.graphdrawing.org/xmlns}"


def _parse(content: bytes, draft: Draft) -> tuple[Element, dict[Element, int]]:
    parser, tree = expat.ParserCreate(namespace_separator="}"), TreeBuilder()
    lines: dict[Element, int] = {}

    def qualified(tag: str) -> str:
        return "{" + tag if "}" in tag else _SPACE + tag

    def start(tag: str, attributes: dict[str, str]) -> None:
        lines[tree.start(qualified(tag), attributes)] = parser.CurrentLineNumber

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: tree.end(qualified(tag))
    parser.CharacterDataHandler = tree.data
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise draft.error(error.lineno, f"is not XML: {expat.ErrorString(error.code)}") from None
    except (LookupError, ValueError) as error:
        raise draft.error(1, f"{error}; save it as UTF-8") from None
    return tree.close(), lines


def read_graphml(content: bytes, draft: Draft) -> None:
    nx = optional("networkx", "graphs")
    root, lines = _parse(content, draft)
    graphs = root.findall(f"{_SPACE}graph")
    if len(graphs) != 1:
        line = lines[graphs[1] if graphs else root]
        raise draft.error(line, f"holds {len(graphs)} GraphML graphs, but must hold one")
    reader = nx.readwrite.graphml.GraphMLReader()
    for key in root.findall(f"{_SPACE}key"):
        # As text, for the draft to check along with everything else.
        key.set("attr.type", "string")
        key.set("attr.name", key.get("attr.name", key.get("id", "")))
    keys, defaults = reader.find_graphml_keys(root)

    def entry(element: Element, kind: str, ends: tuple[str, ...]) -> Entry | None:
        if missing := [name for name in ends if name not in element.attrib]:
            draft.problems.append((lines[element], f"this {kind} has no {missing[0]}"))
            return None
        attributes = {
            keys[key]["name"]: value
            for key, value in defaults.items()
            if keys[key]["for"] in (kind, "all", None) and value != "None"
        }
        found = Entry(tuple(element.attrib[name] for name in ends), attributes, lines[element])
        try:
            attributes |= reader.decode_data_elements(keys, element)
        except nx.NetworkXError as error:
            draft.problem(found, str(error))
        return found

    directed = graphs[0].get("edgedefault", "undirected").lower()
    if directed not in ("directed", "undirected"):
        cause = f"edgedefault is {directed!r}, but must be directed or undirected"
        draft.problems.append((lines[graphs[0]], cause))
    for element in root.iter():
        kind = element.tag.removeprefix(_SPACE)
        if kind == "node" and (room := entry(element, kind, ("id",))):
            draft.rooms.append(room)
        elif kind == "edge" and (door := entry(element, kind, ("source", "target"))):
            one_way = element.get("directed", directed).lower() in ("true", "1", "directed")
            draft.doors.append(door._replace(both_ways=not one_way))
        elif kind == "hyperedge":
            draft.problems.append((lines[element], "a hyperedge cannot be a door"))


def write_graphml(graph: Any) -> bytes:
    buffer = io.BytesIO()
    optional("networkx", "graphs").write_graphml(graph, buffer, named_key_ids=True)
    return buffer.getvalue()
