"""Text files, as editors and exports on every system save them."""

from math import inf

from prebrief.api import Unreadable

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decoded(data: bytes) -> str:
    """The text of a file, with every line ended by a plain line feed."""
    from charset_normalizer import from_bytes

    # With no sample to judge by, the first encoding that fits wins. Judging misreads good UTF-8.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Unreadable("It is not text in a known encoding.", "Save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
