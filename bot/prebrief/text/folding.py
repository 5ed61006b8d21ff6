"""Comparing text without regard to case or accents."""

import unicodedata


class _Folds(dict[int, str]):
    def __missing__(self, point: int) -> str:
        lower = chr(point).lower()
        # Outside the European scripts, marks tell letters apart.
        european = point < 0x500 or 0x1E00 <= point < 0x2000
        self[point] = (unicodedata.normalize("NFD", lower) if european else lower)[0]
        return self[point]


# Unicode does not count a stroke as an accent, but people typing without it do.
_FOLDS = _Folds(zip(map(ord, "øØłŁđĐı"), "oollddi", strict=True))


def folded(text: str) -> str:
    """`text` in lower case with no accents. It is as long as before, so offsets carry over."""
    return text.lower() if text.isascii() else text.translate(_FOLDS)
