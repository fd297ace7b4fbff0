"""A tile layer's data, in any encoding and compression, as tile numbers."""

import base64
import binascii
import struct
import zlib
from collections.abc import Sequence

from backports import zstd

_BYTES_PER_CELL = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def decode_cells(data: object, encoding: str, compression: str, count: int) -> Sequence[int]:
    """Exactly `count` tile numbers. Raises ValueError, with a cause fit for the user."""
    if isinstance(data, list):
        cells = _numbers(data)
    elif not isinstance(data, str):
        raise ValueError("its tile data is missing")
    elif encoding == "base64":
        cells = _unpack(data, compression, count)
    elif encoding == "csv":
        cells = _numbers(data.replace(",", " ").split())
    else:
        raise ValueError(f"unknown encoding {encoding!r}; use CSV or Base64")
    if len(cells) != count:
        found = "more" if len(cells) > count else len(cells)
        raise ValueError(f"its size calls for {count} tiles, but its data holds {found}")
    return cells


def _numbers(values: Sequence[str | int]) -> Sequence[int]:
    try:
        cells = list(map(int, values))
    except (TypeError, ValueError, OverflowError):
        raise ValueError("its tile data holds something that is not a whole number") from None
    if cells and not 0 <= min(cells) <= max(cells) < 2**32:
        raise ValueError("its tile data holds a number that is no tile")
    return cells


def _unpack(text: str, compression: str, count: int) -> Sequence[int]:
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
        # One cell too many shows that there is more, without ever unpacking a bomb.
        raw = _decompress(packed, compression, (count + 1) * _BYTES_PER_CELL)
    except (binascii.Error, zlib.error, zstd.ZstdError) as error:
        raise ValueError(f"its tile data is damaged ({error})") from None
    return struct.unpack_from(f"<{len(raw) // _BYTES_PER_CELL}I", raw)


def _decompress(packed: bytes, compression: str, limit: int) -> bytes:
    match compression:
        case "":
            return packed[:limit]
        case "zlib" | "gzip":
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, limit)
        case "zstd":
            return zstd.ZstdDecompressor().decompress(packed, limit)
    raise ValueError(f"unknown compression {compression!r}; use zlib, gzip or Zstandard")
