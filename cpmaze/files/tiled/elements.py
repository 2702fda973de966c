"""The XML of maps, tilesets and templates: whole files, numbers and properties."""

from __future__ import annotations

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from cpmaze.errors import CpmazeError, quote, reading
from cpmaze.files.ledger import note_input
from cpmaze.files.text import decode, opened, parse_json

# The lists in Tiled's JSON that we need, with the tag of their items in its XML.
JSON_LISTS = {"tiles": "tile", "properties": "property"}


def parse_xml(text: str) -> Element:
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    try:
        return ElementTree.fromstring(text.lstrip(), parser)
    except ElementTree.ParseError as error:
        raise CpmazeError(f"it cannot be read as a Tiled map or tileset: {error}") from None


def xml_file(root: Element, indented: bool = True) -> bytes:
    """Laid out as Tiled does it, so that a changed map differs only where it was changed."""
    if indented:
        ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, "unicode").replace(" />", "/>")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def linked_file(path: Path) -> Element:
    """A tileset or a template, in XML (.tsx, .tx) or in JSON (.tsj, .tj)."""
    with opened(path) as data:
        text = decode(data)
        root = _from_json("file", parse_json(text)) if text.startswith("{") else parse_xml(text)
    note_pictures(root, path.parent)
    return root


def note_pictures(root: Element, folder: Path) -> None:
    """We never read them, but the map needs them, so no output may replace one."""
    for name in filter(None, [root.get("image"), *(i.get("source") for i in root.iter("image"))]):
        with reading(name):
            note_input(folder / name)


def _from_json(tag: str, record: Any, depth: int = 2) -> Element:
    element = Element(tag)
    for key, value in record.items() if isinstance(record, dict) else ():
        if key in ("polyline", "polygon") and isinstance(value, list):
            points = (_from_json("point", point, 0).attrib for point in value)
            add(element, key, points=" ".join(f"{p.get('x')},{p.get('y')}" for p in points))
        elif not isinstance(value, list | dict):
            element.set(key, str(value).replace("\0", ""))
        elif depth and isinstance(value, dict):
            element.append(_from_json(key, value, depth - 1))
        elif depth and key in JSON_LISTS:
            parent = add(element, key) if key == "properties" else element
            parent.extend([_from_json(JSON_LISTS[key], item, depth - 1) for item in value])
    return element


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def number(text: str | None, what: str) -> float:
    """An attribute that is left out is 0."""
    try:
        if math.isfinite(value := float(text or 0)) and abs(value) < 2**32:
            return value
    except ValueError:
        pass
    raise CpmazeError(f"{what} must be a number, not {quote(text)}")


def point(element: Element | None, x: str = "x", y: str = "y") -> complex:
    """A complex number, x + iy, since those add and turn with no code of ours."""
    if element is None:
        return 0j
    return complex(*(number(element.get(key), f'"{key}" of a <{element.tag}>') for key in (x, y)))


def properties_of(element: Element) -> dict[str, str]:
    """A value of several lines is the text of its element."""
    found = element.findall("properties/property")
    return {one.get("name", ""): one.get("value", one.text or "") for one in found}


def set_properties(parent: Element, values: Mapping[str, str]) -> None:
    """An empty value takes its property away."""
    if (properties := parent.find("properties")) is None:
        parent.insert(0, properties := Element("properties"))
    for name, value in values.items():
        for old in [one for one in properties if one.get("name") == name]:
            properties.remove(old)
        if value:
            kind = {"type": "int"} if name in ("level", "max_run") else {}
            add(properties, "property", name=name, **kind, value=value)
    if not len(properties):
        parent.remove(properties)
