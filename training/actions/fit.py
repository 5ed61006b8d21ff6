"""Fine-tuning the network on several sets at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor

from prebrief.text.actions.encoder import MOST_TOKENS, Reader
from prebrief.text.actions.scores import LABELS
from prebrief.text.actions.slang import plain_english
from training.actions.examples import Example
from training.actions.network import Network, Weights, quantised_embeddings

_SMOOTHING = 0.02
_LENGTH_GROUPS = 4


@dataclass(frozen=True)
class Table:
    """Examples as tensors, a row each."""

    pieces: Tensor
    hints: Tensor
    allowed: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example], reader: Reader) -> Self:
        clauses = [plain_english(example.text, example.kind) for example in examples]
        encoded = reader.encode(clauses, [example.kind for example in examples])
        pieces = torch.tensor([pieces + [0] * (MOST_TOKENS - len(pieces)) for pieces, _ in encoded])
        hints = torch.tensor([hint for _, hint in encoded])
        allowed = torch.tensor([[label in e.labels for label in LABELS] for e in examples])
        return cls(pieces, hints, allowed)


@dataclass(frozen=True)
class Lesson:
    """A set's part in each training step."""

    table: Table
    batch: int
    weight: float

    def batches(self) -> Iterator[Tensor]:
        while True:
            yield from torch.randperm(len(self.table.hints)).split(self.batch)[:-1]


def _loss(logits: Tensor, allowed: Tensor, smoothing: float = _SMOOTHING) -> Tensor:
    logs = logits.log_softmax(1)
    return -logs.masked_fill(~allowed, -torch.inf).logsumexp(1).mean() - smoothing * logs.mean()


class Learner:
    def __init__(self, pretrained: Weights) -> None:
        self.network = Network(pretrained)
        self._embeddings = quantised_embeddings(pretrained)[0]

    def fit(self, lessons: Sequence[Lesson], steps: int, rate: float) -> None:
        optimiser = torch.optim.AdamW(self.network.parameters(), rate, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min(15 * (step + 1) / steps, 1 - step / steps)
        )
        streams = [lesson.batches() for lesson in lessons]
        for step in range(steps):
            drawn = [(lesson, next(rows)) for lesson, rows in zip(lessons, streams, strict=True)]
            pieces = torch.cat([lesson.table.pieces[rows] for lesson, rows in drawn])
            hints = torch.cat([lesson.table.hints[rows] for lesson, rows in drawn])
            parts = self._logits(pieces, hints).split([lesson.batch for lesson in lessons])
            loss = sum(
                lesson.weight * _loss(logits, lesson.table.allowed[rows])
                for (lesson, rows), logits in zip(drawn, parts, strict=True)
            )
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            if step % 25 == 0:
                print(f"step {step} of {steps}: loss {loss.item():.3f}", flush=True)
        self.network.eval()

    @torch.no_grad()
    def calibrate(self, held_out: Table) -> None:
        """Scale the head by the temperature that best fits sentences it has not seen."""
        logits = self.logits(held_out)
        temperature = min(
            torch.arange(0.5, 3, 0.05).tolist(),
            key=lambda t: _loss(logits / t, held_out.allowed, smoothing=0).item(),
        )
        print(f"temperature {temperature:.2f}", flush=True)
        for parameter in self.network.head.parameters():
            parameter /= temperature

    @torch.no_grad()
    def logits(self, table: Table) -> Tensor:
        return self._logits(table.pieces, table.hints, groups=len(table.hints) // 64 + 1)

    def _logits(self, pieces: Tensor, hints: Tensor, groups: int = _LENGTH_GROUPS) -> Tensor:
        # Rows of like length go together, so that little time is spent on padding.
        order = pieces.count_nonzero(1).argsort()
        logits = []
        for rows in order.chunk(groups):
            words = pieces[rows, : int(pieces[rows[-1]].count_nonzero())]
            padding = (words == 0)[:, None, None]
            with torch.autocast("cpu", torch.bfloat16):
                logits.append(self.network(self._embeddings[words], hints[rows], padding))
        return torch.cat(logits).float()[order.argsort()]
