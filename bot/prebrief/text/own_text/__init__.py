"""Telling what a mail's writer wrote from what came along with it.

Where the rules are in doubt, a line stays with the writer: a stray signature costs little, and
a lost request defeats the product. Each rule looks at a bounded stretch of text around a line.
"""

from prebrief.text.own_text.notices import leading_notices_end, trailing_notices_start
from prebrief.text.own_text.quotations import unquoted_runs
from prebrief.text.own_text.signatures import postscript, signature_start

__all__ = ["split_own_text"]


def split_own_text(text: str) -> tuple[str, str]:
    """What the writer wrote, and all the rest: quotations, forwards, signatures and footers.

    Each line that is not blank is in exactly one of the two, unchanged but for spaces at the ends.
    """
    lines = text.replace("\r\n", "\n").split("\n")
    runs = unquoted_runs(lines, leading_notices_end(lines))
    own: list[str] = []
    rest: list[str] = []
    position = 0
    for run in _without_ending(lines, runs):
        rest += lines[position : run.start]
        own.append("\n".join(lines[run.start : run.stop]).strip())
        position = run.stop
    rest += lines[position:]
    return "\n\n".join(filter(None, own)), "\n".join(rest).strip()


def _without_ending(lines: list[str], runs: list[range]) -> list[range]:
    """Take off footers and signatures, which may stand below a quotation, above it, or both."""
    for count in range(len(runs), 0, -1):
        start = runs[count - 1].start
        run = lines[start : runs[count - 1].stop]
        del run[trailing_notices_start(run) :]
        added = postscript(run)
        del run[added.start :]
        written = signature_start(run)
        if added or any(map(str.strip, run[:written])):
            kept = range(start, start + written), range(start + added.start, start + added.stop)
            return [*runs[: count - 1], *filter(None, kept)]
    return []
