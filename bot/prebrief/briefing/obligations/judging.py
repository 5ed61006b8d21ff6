"""Asking the full model about a later message. That takes milliseconds, so answers are stored."""

from collections.abc import Sequence
from functools import cache, partial

from prebrief.briefing.obligations.asks import Ask
from prebrief.briefing.obligations.messages import Message, Sentence
from prebrief.fingerprints import fingerprint
from prebrief.store import Store, judgements
from prebrief.store.judgements import Judgement
from prebrief.text.actions.exchange import Exchange, Party

READ_CHARACTERS = 280


class Judge:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known = cache(partial(judgements.of, store))
        self._new: dict[tuple[int, int], Judgement] = {}

    def weigh(
        self, ask: Ask, message: Message, said: Sequence[Sentence], writer: Party, *, is_reply: bool
    ) -> Judgement:
        """`said` is the part of `message` that may bear on `ask`."""
        item, text = message.item, _most_to_the_point(said, ask)
        if item.subject and not item.parents:
            text = f"{message.plain(item.subject)}: {text}"
        exchange = Exchange(ask.setting, ask.text, ask.is_promise, text, writer, is_reply)
        key, known = fingerprint(*map(str, exchange)), self._known(item.id)
        if key not in known:
            from prebrief.text.actions.encoder import load_encoder

            settles, puts_off, _ = load_encoder().judge(exchange)
            known[key] = self._new[item.id, key] = Judgement(settles, puts_off)
        return known[key]

    def save(self) -> None:
        if self._new:
            with self._store.transaction():
                judgements.save(self._store, self._new)
            self._new = {}


def _most_to_the_point(sentences: Sequence[Sentence], ask: Ask) -> str:
    """The sentences that share most with `ask` and then the first ones, in their own order."""
    room, chosen = READ_CHARACTERS, []
    for at in sorted(range(len(sentences)), key=lambda at: -len(sentences[at].words & ask.sense)):
        if room > 0:
            chosen.append(at)
            room -= len(sentences[at].text)
    return " ".join(sentences[at].text for at in sorted(chosen))
