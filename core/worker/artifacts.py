"""Gathers the figures and data frames that a program leaves. It runs in the worker, confined."""

import contextlib
import io
import os
import sys
from collections.abc import Iterator
from typing import Any

# The worker sets these from core/protocol/artifacts.h, which ruff cannot see.
# ruff: noqa: F821
MAX_OF_A_KIND: int
MAX_BYTES: int
MAX_PIXELS: int
MAX_ROWS: int
MAX_PASSED_BYTES: int
PASSED_TABLE: str
PASSED_TYPES: str

MAX_COLUMNS = 100
MAX_NAME = 60

Named = tuple[str, bytes]

drawn: dict[bytes, str] = {}  # Titles by picture, so that a figure that is saved and then shown comes once.
save_figure: Any = None


@contextlib.contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


def open_to_read(path: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    return io.StringIO() if "w" in mode else io.open(path, mode, *arguments, **options)  # noqa: UP020


def load_matplotlib() -> None:
    """Imports it with its own fonts and settings only. It may write no cache, so its list of fonts stays in memory."""
    global save_figure
    import builtins
    import importlib.util
    import logging
    import tempfile
    import threading
    from pathlib import Path

    spec = None if save_figure else importlib.util.find_spec("matplotlib")
    if spec is None or spec.origin is None:
        return
    folder = str(Path(spec.origin).parent)
    data = Path(folder, "mpl-data")
    settings = str(data) if data.is_dir() else "/usr/share/matplotlib/mpl-data"
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    with (
        replaced(os, "environ", {"HOME": folder, "MPLCONFIGDIR": folder, "MATPLOTLIBRC": settings}),
        replaced(tempfile, "mkdtemp", lambda **_: folder),
        replaced(threading.Thread, "start", lambda _: None),
        replaced(builtins, "open", open_to_read),
    ):
        import matplotlib

        matplotlib.use("Agg")
        with replaced(matplotlib.cbook, "_lock_path", contextlib.nullcontext):
            from matplotlib import pyplot
    save_figure = pyplot.Figure.savefig
    pyplot.Figure.savefig = save_or_keep
    pyplot.Figure.show = lambda figure, warn=True: keep(figure)
    pyplot.show = lambda *_, **__: keep_open_figures()


def save_or_keep(figure: Any, target: Any, *arguments: Any, **options: Any) -> None:
    if hasattr(target, "write"):
        save_figure(figure, target, *arguments, **options)
    else:
        keep(figure)


def keep(figure: Any) -> None:
    if not figure.axes and not figure.images:
        return
    picture = io.BytesIO()
    if len(drawn) < MAX_OF_A_KIND:
        dpi = min(120, (MAX_PIXELS - 1) / max(figure.get_size_inches()))
        with sys.modules["matplotlib"].rc_context({"savefig.bbox": "standard"}):
            save_figure(figure, picture, format="png", dpi=dpi)
    if 0 < picture.tell() <= MAX_BYTES:
        drawn[picture.getvalue()] = next((axes.get_title() for axes in figure.axes if axes.get_title()), "")
    else:
        print(f"A figure was left out: there may be {MAX_OF_A_KIND}, of {MAX_BYTES >> 20} MB each.", file=sys.stderr)


def keep_open_figures() -> None:
    pyplot = sys.modules["matplotlib.pyplot"]
    try:
        for number in pyplot.get_fignums():
            keep(pyplot.figure(number))
    finally:
        pyplot.close("all")


def figures() -> list[Named]:
    if save_figure is not None:
        keep_open_figures()
    found = [(title[:MAX_NAME] or f"Figure {at}", picture) for at, (picture, title) in enumerate(drawn.items(), 1)]
    drawn.clear()
    return found


def with_index_as_columns(frame: Any) -> Any:
    """Row numbers are no data, but the keys of a grouping are."""
    index = frame.index
    is_numbering = index.nlevels == 1 and index.name is None and index.dtype.kind in "iu"
    flat = frame.copy(deep=False) if is_numbering else frame.reset_index(allow_duplicates=True)
    flat.columns = [" ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name) for name in flat.columns]
    return flat


def as_csv(frame: Any) -> bytes:
    return str(frame.to_csv(index=False)).encode(errors="backslashreplace")


def start_of(name: str, frame: Any) -> Named:
    rows, columns = frame.shape
    shown = min(rows, MAX_ROWS)
    while len(text := as_csv(with_index_as_columns(frame.iloc[:shown, :MAX_COLUMNS]))) > MAX_BYTES and shown > 0:
        shown //= 2
    cuts = [f"{shown:,} of {rows:,} rows"] * (shown < rows)
    cuts += [f"{MAX_COLUMNS} of {columns:,} columns"] * (columns > MAX_COLUMNS)
    return name[:MAX_NAME] + (f" (the first {', '.join(cuts)})" if cuts else ""), text[:MAX_BYTES]


def whole(frame: Any) -> list[Named]:
    flat = with_index_as_columns(frame)
    text = as_csv(flat)
    if len(text) > MAX_PASSED_BYTES:
        raise ValueError(f"A table that is passed on may have at most {MAX_PASSED_BYTES >> 20} MB as CSV.")
    types = sys.modules["pandas"].DataFrame({"column": flat.columns, "type": [str(kind) for kind in flat.dtypes]})
    return [(PASSED_TABLE, text), (PASSED_TYPES, as_csv(types)[:MAX_BYTES])]


def summary(answer: Any) -> str | None:
    is_frame = isinstance(answer, getattr(sys.modules.get("pandas"), "DataFrame", ()))
    if not is_frame:
        return None
    return f"{len(answer)} rows of {', '.join(with_index_as_columns(answer.head(0)).columns)}"


def tables(variables: dict[Any, Any], preloaded: list[str], answer: Any, is_stage: bool) -> list[Named]:
    frame_type = getattr(sys.modules.get("pandas"), "DataFrame", None)
    if frame_type is None:
        return []
    is_passed = is_stage and isinstance(answer, frame_type)
    found = whole(answer) if is_passed else []
    seen = {id(answer)} if is_passed else set()
    for name, value in [(PASSED_TABLE, answer), *variables.items()]:
        is_own = isinstance(name, str) and name[:1] not in "_" and name not in preloaded
        if type(value) is frame_type and is_own and id(value) not in seen and len(found) < MAX_OF_A_KIND:
            seen.add(id(value))
            try:
                found.append(start_of(name, value))
            except Exception as error:  # Only a view of it is lost, so the program's answer stands.
                print(f"The data frame {name} cannot be shown: {type(error).__name__}", file=sys.stderr)
    return found
