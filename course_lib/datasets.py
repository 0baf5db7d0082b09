"""The course's data sets. Sources, credits and licences are in data/README.md."""

import csv
from pathlib import Path

import numpy as np

from .evaluation import holdout
from .inputs import Array, ArrayLike

DATA = Path(__file__).parent / "data"
TEXT_COLUMNS = {"species", "island", "sex", "neighbourhood", "building_type", "text"}
UNITS = dict(csv.reader((DATA / "units.csv").read_text(encoding="utf-8").splitlines()[1:]))
FASHION_CLASSES = ("T-shirt", "trouser", "pullover", "dress", "coat",
                   "sandal", "shirt", "sneaker", "bag", "ankle boot")  # fmt: skip


class Table:
    """Named columns of equal length, one row per example.

    table["area"] is one column, shape (N,). table[["area", "bedrooms"]] is a matrix, shape (N, 2).
    Both are copies. A gap is nan among numbers and "" among text.
    """

    def __init__(self, columns: dict[str, Array]) -> None:
        self._columns = dict(columns)
        self.names = list(columns)
        self._text = [name for name, column in columns.items() if column.dtype.kind == "U"]

    def __len__(self) -> int:
        return len(self._columns[self.names[0]])

    def __getitem__(self, names: str | list[str]) -> Array:
        if isinstance(names, str):
            if names not in self.names:
                raise KeyError(f"There is no column {names!r}. The columns are: {', '.join(self.names)}.")
            return self._columns[names].copy()
        if not isinstance(names, list | tuple):
            raise TypeError("Square brackets choose columns by name. To choose rows, use table.rows(...).")
        text = [name for name in names if name in self._text]
        if 0 < len(text) < len(names):
            raise ValueError(f"A matrix cannot mix numbers and text. Take {text[0]!r} on its own.")
        return np.column_stack([self[name] for name in names])

    def rows(self, which: ArrayLike | slice) -> "Table":
        """The table of the rows chosen by a boolean mask, by row numbers or by a slice."""
        chosen = np.atleast_1d(np.arange(len(self))[which])  # type: ignore[index]
        return Table({name: column[chosen] for name, column in self._columns.items()})

    def split(self, test_fraction: float = 0.25, seed: int = 0) -> tuple["Table", "Table"]:
        """`holdout` for a whole table: the rows to work with, and those set aside, both shuffled."""
        kept, aside, _, _ = holdout(np.arange(len(self)), np.arange(len(self)), test_fraction, seed)
        return self.rows(kept), self.rows(aside)

    def has_gap(self) -> Array:
        """For each row, whether any of its values is missing. Shape (N,)."""
        gaps = [self[name] == "" if name in self._text else np.isnan(self[name]) for name in self.names]
        return np.any(gaps, axis=0)

    def label(self, name: str) -> str:
        """An axis label with its unit, such as "bill length (mm)"."""
        return name.replace("_", " ") + (f" ({UNITS[name]})" if name in UNITS else "")

    def labels(self, names: list[str]) -> list[str]:
        return [self.label(name) for name in names]

    def __repr__(self) -> str:
        shown, columns = 5, []
        for name, column in self._columns.items():
            cells = [name] + [(c or "?") if name in self._text else f"{c:g}" for c in column[:shown]]
            columns.append([cell.rjust(max(map(len, cells))) for cell in cells])
        lines = ["  ".join(row) for row in zip(*columns)]
        return "\n".join(lines + ([f"... {len(self)} rows in all"] if len(self) > shown else []))


def five_houses() -> Table:
    """Living area, bedrooms and price of five houses: few enough to work with by hand."""
    return _read("five_houses.csv")


def load_iris() -> Table:
    """Sepal and petal sizes of 150 iris flowers, sorted by species, 50 of each."""
    return _read("iris.csv")


def load_penguins(keep_gaps: bool = False) -> Table:
    """Sizes of 333 penguins, grouped by species; with `keep_gaps`, also the 11 that lack a value."""
    penguins = _read("penguins.csv")
    return penguins if keep_gaps else penguins.rows(~penguins.has_gap())


def load_ames() -> Table:
    """2,930 house sales in Ames, Iowa. `area` is the living area above ground."""
    return _read("ames.csv")


def load_fashion() -> tuple[Array, Array]:
    """6,000 pictures of clothes, (6000, 28, 28) from 0 to 255, and their positions in FASHION_CLASSES.

    The first n rows hold every class equally often whenever n is a multiple of 10.
    """
    with np.load(DATA / "fashion.npz") as stored:
        return stored["images"], stored["labels"].astype(np.int64)


def load_reviews() -> tuple[Array, Array]:
    """6,000 snippets of film reviews in lower case, and their labels: 1 if favourable, 0 if not."""
    reviews = _read("reviews.csv")
    return reviews["text"], reviews["positive"].astype(np.int64)


def _read(file_name: str) -> Table:
    columns = {}
    with open(DATA / file_name, newline="", encoding="utf-8") as file:
        for name, *cells in zip(*csv.reader(file)):
            columns[name] = np.array(cells if name in TEXT_COLUMNS else [float(c or "nan") for c in cells])
    return Table(columns)
