"""Compiled steps that handle a padded board eight cells at a time, as the bytes of a 64-bit word."""

from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic

from tenwater_bot.game.jit import Array, compiled
from tenwater_bot.game.packing import COLUMNS, MAX_SIZE, ROWS, WORD, WORDS

ONES = np.uint64(0x0101010101010101)
Word = np.uint64


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), context.get_value_type(types.uint64).as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def word_at(_: Any, cells: Any, position: Any) -> Any:
    """Return the eight cells from a position on. The first is the lowest byte."""
    return types.uint64(cells, types.intp), lambda *call: call[1].load(_address(*call), align=1)


@intrinsic  # type: ignore[untyped-decorator]
def _set_word(_: Any, cells: Any, position: Any, word: Any) -> Any:
    def store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)
        return context.get_dummy_value()

    return types.void(cells, types.intp, types.uint64), store


def as_rows(records: Array) -> Array:
    """Return records as rows of bytes. Their type is the same for every shape, so a kernel is compiled only once."""
    return records.view(np.uint8).reshape(len(records), records.itemsize)


def last_field_reader(field: np.dtype[Any]) -> Any:
    """Return a function for kernels, that gives the record which a row of bytes ends with."""
    record = from_dtype(field)

    def point(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = context.make_array(signature.args[0])(context, builder, arguments[0])
        start = builder.sub(row.nitems, row.nitems.type(field.itemsize))
        return builder.bitcast(builder.gep(row.data, [start]), context.get_value_type(record))

    return intrinsic(lambda _, row: (record(row), point))


@intrinsic  # type: ignore[untyped-decorator]
def local_record(_: Any, records: Any) -> Any:
    """Return a blank record of an array's type. Nothing else can point to it, so its fields can stay in registers."""

    def allocate(context: Any, builder: Any, *_: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(records.dtype))

    return records.dtype(records), allocate


@intrinsic  # type: ignore[untyped-decorator]
def copy_record(_: Any, source: Any, target: Any) -> Any:
    """Copy a record as a block. An assignment copies it byte by byte."""

    def copy(context: Any, builder: Any, _: Any, records: Any) -> Any:
        cgutils.raw_memcpy(builder, records[1], records[0], context.get_constant(types.intp, source.size), 1)
        return context.get_dummy_value()

    return types.void(source, target), copy


@compiled
def copy_cells(source: Array, target: Array, words: int) -> None:
    for index in range(words):
        _set_word(target, WORD * index, word_at(source, WORD * index))


@compiled
def are_equal(first: Array, second: Array, code: Array) -> bool:
    different = Word(0)
    for index in range(code[WORDS]):
        different |= word_at(first, WORD * index) ^ word_at(second, WORD * index)
    return not different


@compiled
def at_least(word: Word, size: int) -> Word:
    """Return a word with a 1 for each cell of at least this size."""
    return (word + ONES * Word(128 - size)) >> Word(7) & ONES


@compiled
def total(word: Word) -> int:
    """Return the sum of a word's bytes."""
    return np.int64(word * ONES >> Word(56))  # type: ignore[return-value]


@compiled
def count_drops(cells: Array, code: Array) -> int:
    drops = Word(0)
    for index in range(code[WORDS]):
        drops += at_least(word_at(cells, WORD * index), 1)
    return total(drops)


@compiled
def biggest(cells: Array, code: Array) -> int:
    for size in range(code[MAX_SIZE], 0, -1):
        for index in range(code[WORDS]):
            if at_least(word_at(cells, WORD * index), size):
                return size
    return 0


@compiled
def row_at(cells: Array, row: int, columns: int) -> tuple[Word, Word]:
    """Return a row's first eight cells, and the rest."""
    first = word_at(cells, row * columns)
    if columns <= WORD:
        return first & ~Word(0) >> Word(8 * (WORD - columns)), Word(0)
    return first, word_at(cells, row * columns + WORD) & ~Word(0) >> Word(8 * (2 * WORD - columns))


@compiled
def count_by_column(cells: Array, code: Array) -> tuple[Word, Word]:
    """Return the number of drops in each column, laid out as a row is."""
    left = right = Word(0)
    for row in range(code[ROWS]):
        first, rest = row_at(cells, row, code[COLUMNS])
        left, right = left + at_least(first, 1), right + at_least(rest, 1)
    return left, right
