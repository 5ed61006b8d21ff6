"""Fine-tuning the network on several sets at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor

from prebrief.text.actions.exchange import Outcome
from prebrief.text.actions.reader import MOST_PIECES, Encoded, Reader
from prebrief.text.actions.scores import LABELS
from prebrief.text.actions.slang import plain_english
from training.actions.examples import Example
from training.actions.exchanges import Case
from training.actions.network import Network, Weights, quantised_embeddings

CLASSES, OUTCOMES = slice(len(LABELS)), slice(len(LABELS), None)
"""The two parts of the network's output."""

# Without instructions of its own, bfloat16 is six times slower than float32.
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
_SMOOTHING = 0.02
_LENGTH_GROUPS = 4
_ROLES_HASTE = 10
"""They start from nothing, where all else is only adjusted."""


@dataclass(frozen=True)
class Table:
    """Examples as tensors, a row each."""

    pieces: Tensor
    roles: Tensor
    allowed: Tensor
    outputs: slice

    @classmethod
    def of_clauses(cls, examples: Sequence[Example], reader: Reader) -> Self:
        clauses = [plain_english(example.text, example.kind) for example in examples]
        encoded = reader.clauses(clauses, [example.kind for example in examples])
        allowed = [[label in example.labels for label in LABELS] for example in examples]
        return cls._of(encoded, allowed, CLASSES)

    @classmethod
    def of_exchanges(cls, cases: Sequence[Case], reader: Reader) -> Self:
        encoded = [reader.exchange(case.exchange) for case in cases]
        allowed = [[outcome is case.outcome for outcome in Outcome] for case in cases]
        return cls._of(encoded, allowed, OUTCOMES)

    @classmethod
    def _of(cls, encoded: Sequence[Encoded], allowed: list[list[bool]], outputs: slice) -> Self:
        pieces, roles = (
            torch.tensor([row + [0] * (MOST_PIECES - len(row)) for row in rows])
            for rows in zip(*encoded, strict=True)
        )
        return cls(pieces, roles, torch.tensor(allowed), outputs)

    def loss(self, logits: Tensor, rows: Tensor | slice, smoothing: float = _SMOOTHING) -> Tensor:
        logs = logits[:, self.outputs].log_softmax(1)
        right = logs.masked_fill(~self.allowed[rows], -torch.inf).logsumexp(1)
        return -right.mean() - smoothing * logs.mean()


@dataclass(frozen=True)
class Lesson:
    """A set's part in each training step."""

    table: Table
    batch: int
    weight: float

    def batches(self) -> Iterator[Tensor]:
        while True:
            yield from torch.randperm(len(self.table.pieces)).split(self.batch)[:-1]


class Learner:
    def __init__(self, pretrained: Weights) -> None:
        self.network = Network(pretrained)
        self._embeddings = quantised_embeddings(pretrained)[0]

    def fit(self, lessons: Sequence[Lesson], steps: int, rate: float) -> None:
        roles = self.network.roles
        groups = [
            {"params": [each for each in self.network.parameters() if each is not roles]},
            {"params": [roles], "lr": rate * _ROLES_HASTE},
        ]
        optimiser = torch.optim.AdamW(groups, rate, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min(15 * (step + 1) / steps, 1 - step / steps)
        )
        streams = [lesson.batches() for lesson in lessons]
        for step in range(steps):
            drawn = [(lesson, next(rows)) for lesson, rows in zip(lessons, streams, strict=True)]
            pieces = torch.cat([lesson.table.pieces[rows] for lesson, rows in drawn])
            roles = torch.cat([lesson.table.roles[rows] for lesson, rows in drawn])
            parts = self._logits(pieces, roles).split([lesson.batch for lesson in lessons])
            loss = sum(
                lesson.weight * lesson.table.loss(logits, rows)
                for (lesson, rows), logits in zip(drawn, parts, strict=True)
            )
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            if step % 100 == 0:
                print(f"step {step} of {steps}: loss {loss.item():.3f}", flush=True)
        self.network.eval()

    @torch.no_grad()
    def calibrate(self, held_out: Table) -> None:
        """Scale a part of the head by the temperature that best fits what it has not seen."""
        logits = self.logits(held_out)
        temperature = min(
            torch.arange(0.5, 3, 0.05).tolist(),
            key=lambda t: held_out.loss(logits / t, slice(None), smoothing=0).item(),
        )
        chosen = logits[:, held_out.outputs].argmax(1, keepdim=True)
        right = held_out.allowed.gather(1, chosen).float().mean()
        print(f"{right:.3f} of {len(chosen)} right, temperature {temperature:.2f}", flush=True)
        for parameter in self.network.head.parameters():
            parameter[held_out.outputs] /= temperature

    @torch.no_grad()
    def logits(self, table: Table) -> Tensor:
        return self._logits(table.pieces, table.roles, groups=len(table.pieces) // 256 + 1)

    def _logits(self, pieces: Tensor, roles: Tensor, groups: int = _LENGTH_GROUPS) -> Tensor:
        # Rows of like length go together, so that little time is spent on padding.
        order = pieces.count_nonzero(1).argsort()
        logits = []
        for rows in order.chunk(groups):
            length = int(pieces[rows[-1]].count_nonzero())
            words = pieces[rows, :length]
            padding = (words == 0)[:, None, None]
            with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
                logits.append(self.network(self._embeddings[words], roles[rows, :length], padding))
        return torch.cat(logits).float()[order.argsort()]
