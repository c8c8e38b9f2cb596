from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

CHUNK_SIZE = 1_000_000

Line = TypeVar("Line", bound=Sized)


def chunked(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """By size rather than by count, since one row can be a thousand times another."""
    chunk, size = [], 0
    for line in lines:
        chunk.append(line)
        if (size := size + len(line)) >= CHUNK_SIZE:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
