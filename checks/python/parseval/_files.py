"""Writes NumPy's and SciPy's values as files that the program reads, with no digit lost."""

import numbers
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

MOST_COLUMNS_OF_AN_OPERATOR = 20_000


def save(value: Any, stem: Path, size: int | None = None) -> Path:
    """An array, nested lists, a sparse matrix, a LinearOperator or, given its size, a function of a vector."""
    if hasattr(value, "tocsr"):
        if value.ndim == 1:
            return save(value.toarray(), stem)
        rows = value.tocsr()
        return _save_sparse(stem, format="csr", shape=rows.shape, data=rows.data, indices=rows.indices, indptr=rows.indptr)
    if hasattr(value, "matvec"):
        return _save_operator(value.matvec, value.shape[1], stem)
    if callable(value) and size is not None:
        return _save_operator(value, size, stem)
    if isinstance(value, np.ma.MaskedArray) and value.mask.any():
        raise ValueError(f"{stem.name} has masked entries")
    array = np.asarray(value)
    if array.dtype == object or (array.dtype.kind == "f" and array.dtype.itemsize > 8):
        return _save_fractions(array, stem)
    np.save(stem.with_suffix(".npy"), array, allow_pickle=False)
    return stem.with_suffix(".npy")


def as_columns(iterates: Any) -> Any:
    """A sequence of vectors becomes columns. Each is copied as it comes, since a generator may overwrite it."""
    if hasattr(iterates, "shape"):
        return iterates
    vectors = [np.array(vector).reshape(-1) for vector in iterates]
    if len({vector.size for vector in vectors}) > 1:
        raise ValueError("the iterates differ in length")
    return np.array(vectors).T if vectors else np.empty((0, 0))


def format_name(dtype: Any) -> str:
    return dtype if isinstance(dtype, str) else str(np.dtype(dtype).name)


def _save_sparse(stem: Path, **arrays: Any) -> Path:
    np.savez(stem.with_suffix(".npz"), **arrays)
    return stem.with_suffix(".npz")


def _save_operator(apply: Callable[[Any], Any], size: int, stem: Path) -> Path:
    """Its columns are the images of the unit vectors."""
    if not 0 < size <= MOST_COLUMNS_OF_AN_OPERATOR:
        raise ValueError(f"{stem.name} is an operator with {size} columns, and the limit is {MOST_COLUMNS_OF_AN_OPERATOR}; give its matrix")
    indices, data = [], []
    for k in range(size):
        column = np.asarray(apply(np.eye(1, size, k)[0])).reshape(-1)
        indices.append(np.flatnonzero(column))
        data.append(column[indices[-1]])
    starts = np.cumsum([0, *map(len, data)])
    return _save_sparse(
        stem, format="csc", shape=(column.size, size), data=np.concatenate(data), indices=np.concatenate(indices), indptr=starts
    )


def _save_fractions(array: Any, stem: Path) -> Path:
    def cell(number: Any) -> str:
        if isinstance(number, numbers.Rational):
            return f"{number.numerator}/{number.denominator}"
        if not hasattr(number, "as_integer_ratio"):
            raise TypeError(f"{stem.name} must hold real numbers, and not {type(number).__name__}")
        return "{}/{}".format(*number.as_integer_ratio())

    if array.ndim > 2:
        raise ValueError(f"{stem.name} has {array.ndim} axes, and a matrix has two")
    rows = array if array.ndim == 2 else array.reshape(-1, 1)
    stem.with_suffix(".csv").write_text("".join(",".join(map(cell, row)) + "\n" for row in rows), encoding="utf-8")
    return stem.with_suffix(".csv")
