"""The full model's input, in training as in use: word pieces, each with the role that it plays."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from prebrief.model import Kind
from prebrief.text.actions.exchange import Exchange, Party
from prebrief.text.actions.rules import apply_rules
from prebrief.text.actions.scores import LABELS

CLAUSE_PIECES = 64
CONTEXT_PIECES, ASK_PIECES, MESSAGE_PIECES = 24, 36, 68
MOST_PIECES = CONTEXT_PIECES + ASK_PIECES + MESSAGE_PIECES + 2


class Encoded(NamedTuple):
    pieces: list[int]
    roles: list[int]


# A clause's role is its medium and the rules' verdict. Those in an exchange come in pairs: the
# second is for a piece that the other side has too.
_CONTEXT = 2 * len(LABELS)
_REQUEST, _PROMISE, _MESSAGE = _CONTEXT + 2, _CONTEXT + 4, _CONTEXT + 6
ROLES = _MESSAGE + 4 * len(Party)


class Reader:
    def __init__(self, vocabulary: Path) -> None:
        from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

        ids = {piece: at for at, piece in enumerate(vocabulary.read_text("utf-8").splitlines())}
        tokenizer = Tokenizer(models.WordPiece(ids, max_input_chars_per_word=100))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        self._tokenizer = tokenizer.compile()
        self._start, self._stop = ids["[CLS]"], ids["[SEP]"]

    def clauses(self, clauses: Sequence[str], kinds: Sequence[Kind]) -> list[Encoded]:
        found = []
        for clause, kind, verdict in zip(clauses, kinds, apply_rules(clauses), strict=True):
            pieces = [self._start, *self._pieces(clause, CLAUSE_PIECES - 2), self._stop]
            role = LABELS.index(verdict) + len(LABELS) * (kind is Kind.CHAT)
            found.append(Encoded(pieces, [role] * len(pieces)))
        return found

    def exchange(self, exchange: Exchange) -> Encoded:
        context = self._pieces(exchange.context, CONTEXT_PIECES)
        ask = self._pieces(exchange.ask, ASK_PIECES)
        message = self._pieces(exchange.message, MESSAGE_PIECES)
        voice = _MESSAGE + 4 * exchange.writer + 2 * exchange.is_reply
        parts = [
            ([self._start], voice, []),
            (context, _CONTEXT, message),
            ([*ask, self._stop], _PROMISE if exchange.is_promise else _REQUEST, message),
            (message, voice, context + ask),
        ]
        return Encoded(
            [piece for pieces, _, _ in parts for piece in pieces],
            [role + (piece in other) for pieces, role, other in parts for piece in pieces],
        )

    def _pieces(self, text: str, most: int) -> list[int]:
        # The tokenizer refuses lone surrogates.
        whole = text.encode(errors="replace").decode()
        pieces = self._tokenizer.encode(whole).ids
        # What a long text asks for stands at its start or at its end.
        del pieces[most // 2 : -most // 2]
        return pieces
