"""Reading the English Web Treebank, cut down to `word<TAB>UPOS<TAB>XPOS` lines."""

from pathlib import Path

Sentence = list[tuple[str, str]]


def read_treebank(path: Path) -> list[Sentence]:
    """Each sentence's words, with their Penn tags."""
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    rows = ([line.split("\t") for line in block.split("\n")] for block in blocks)
    return [[(word, tag) for word, _, tag in sentence] for sentence in rows]


def join_hyphenated(sentence: Sentence) -> Sentence:
    """Make one word of "long", "-", "term", as most tokenisers do."""
    joined: Sentence = []
    for place, (word, tag) in enumerate(sentence):
        if len(joined) < 2 or joined[-1] != ("-", "HYPH"):
            joined.append((word, tag))
            continue
        joined.pop()
        first, first_tag = joined.pop()
        following = sentence[place + 1][1] if place + 1 < len(sentence) else ""
        is_modifier = following.startswith(("NN", "JJ"))
        if not tag.startswith(("NN", "JJ", "CD")) and first_tag != "AFX":
            tag = "JJ" if is_modifier or tag in ("VBN", "VBG") else "NN"
        joined.append((f"{first}-{word}", tag))
    return joined
