"""English parts of speech, as Penn Treebank tags."""

from prebrief.text.pos.tagger import tag_words

__all__ = ["tag_words"]
