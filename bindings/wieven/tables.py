"""Between the extension's columns, DataFrames and files."""

from __future__ import annotations

import io
import json
import os
from typing import TYPE_CHECKING, Any

from . import _core
from .arguments import PathLike, system_path
from .errors import ScenarioError

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 1
_KEY = b"wieven"


def frame(columns: dict[str, Any]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(
        {
            name: pd.Categorical.from_codes(*values, validate=False)
            if isinstance(values, tuple)
            else values
            for name, values in columns.items()
        },
        copy=False,
    )


def concatenate(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """The table that one call would have given, categories included."""
    import pandas as pd

    if len(tables) == 1:
        return tables[0]
    whole = pd.concat(tables, ignore_index=True)
    for name in tables[0].select_dtypes("category"):
        whole[name] = pd.api.types.union_categoricals([table[name] for table in tables])
    return whole


def write(path: PathLike, content: bytes | str) -> None:
    """Replace a file in one step; if that fails, the old one stays whole."""
    _core.write_file(system_path(path), content)


def as_csv(table: pd.DataFrame) -> str:
    """CSV in which no name can be taken for a formula by a spreadsheet."""

    def inert(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell

    text = table.select_dtypes(exclude=["number", "bool"])
    safe = table.assign(**{name: text[name].astype(object).map(inert) for name in text})
    return safe.rename(columns=inert).to_csv(index=False)


def save_table(path: PathLike, table: pd.DataFrame, about: dict[str, Any]) -> None:
    """Save as Parquet, with `about` in its metadata; or, for a `.csv` name, the rows alone."""
    if os.fspath(path).lower().endswith(".csv"):
        return write(path, as_csv(table))
    import pyarrow as pa
    import pyarrow.parquet as pq

    rows = pa.Table.from_pandas(table, preserve_index=False)
    # Parquet keeps neither the order of categories nor those that no row uses.
    categories = {
        name: list(table[name].cat.categories) for name in table.select_dtypes("category")
    }
    stamp = json.dumps(
        {"version": FORMAT_VERSION, "categories": categories, **about},
        default=lambda array: array.tolist(),
    )
    buffer = io.BytesIO()
    pq.write_table(rows.replace_schema_metadata({**rows.schema.metadata, _KEY: stamp}), buffer)
    return write(path, buffer.getvalue())


def check_version(path: PathLike, about: dict[str, Any]) -> None:
    if about.get("version") not in range(1, FORMAT_VERSION + 1):
        raise ScenarioError(
            f"{path}: format version {about.get('version')} is not one that this Wieven reads "
            f"(1 to {FORMAT_VERSION}); upgrade Wieven"
        )


def load_table(path: PathLike) -> tuple[pd.DataFrame, dict[str, Any]]:
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with open(system_path(path), "rb") as file:
            rows = pq.ParquetFile(file).read(use_threads=False)
    except (OSError, pa.ArrowException) as error:
        raise ScenarioError(f"{path}: not a readable Parquet file ({error})") from error
    if _KEY not in (rows.schema.metadata or {}):
        raise ScenarioError(f"{path}: this Parquet file was not saved by Wieven")
    about = json.loads(rows.schema.metadata[_KEY])
    check_version(path, about)
    table = rows.to_pandas()
    for name, categories in about.pop("categories").items():
        table[name] = pd.Categorical(table[name].astype(object), categories)
    return table, about
