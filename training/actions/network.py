"""MiniLM in plain PyTorch, so that it takes a role beside each word and exports to a lean graph."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from prebrief.text.actions.exchange import Outcome
from prebrief.text.actions.reader import MOST_PIECES, ROLES
from prebrief.text.actions.scores import LABELS

WIDTH = 384
HEADS = 12
DROPOUT = 0.1

Weights = dict[str, Tensor]


def quantised_embeddings(pretrained: Weights) -> tuple[Tensor, float]:
    """The word embeddings as bytes, and their step. They are never trained."""
    table = pretrained["embeddings.word_embeddings.weight"].float()
    step = 6 * float(table.std()) / 127
    return (table / step).round().clamp(-127, 127).to(torch.int8), step


def _linear(pretrained: Weights, *names: str) -> nn.Linear:
    state = {
        part: torch.cat([pretrained[f"{name}.{part}"] for name in names])
        for part in ("weight", "bias")
    }
    layer = nn.Linear(*reversed(state["weight"].shape))
    layer.load_state_dict(state)
    return layer


def _norm(pretrained: Weights, name: str) -> nn.LayerNorm:
    layer = nn.LayerNorm(WIDTH, eps=1e-12)
    layer.load_state_dict({p: pretrained[f"{name}.LayerNorm.{p}"] for p in ("weight", "bias")})
    return layer


class Layer(nn.Module):
    def __init__(self, pretrained: Weights, name: str) -> None:
        super().__init__()
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        self.project = _linear(pretrained, *parts)
        self.mix = _linear(pretrained, f"{name}.attention.output.dense")
        self.mix_norm = _norm(pretrained, f"{name}.attention.output")
        self.widen = _linear(pretrained, f"{name}.intermediate.dense")
        self.narrow = _linear(pretrained, f"{name}.output.dense")
        self.norm = _norm(pretrained, f"{name}.output")

    def forward(self, states: Tensor, padding: Tensor | None, first_only: bool) -> Tensor:
        heads = self.project(states).unflatten(2, (3, HEADS, WIDTH // HEADS))
        query, key, value = heads.permute(2, 0, 3, 1, 4).unbind()
        if first_only:
            states, query = states[:, :1], query[:, :, :1]
        # Written out, since PyTorch's fused attention trains slowly on a CPU.
        affinities = query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5
        if padding is not None:
            affinities = affinities.masked_fill(padding, -torch.inf)
        attended = affinities.softmax(-1) @ value
        states = self.mix_norm(states + self.mix(attended.transpose(1, 2).flatten(2)))
        result: Tensor = self.norm(states + self.narrow(functional.gelu(self.widen(states))))
        return result


class Network(nn.Module):
    """Gives logits for LABELS, and then for each `Outcome`."""

    def __init__(self, pretrained: Weights) -> None:
        super().__init__()
        self.step = quantised_embeddings(pretrained)[1]
        positions = pretrained["embeddings.position_embeddings.weight"][:MOST_PIECES].float()
        segment = pretrained["embeddings.token_type_embeddings.weight"][0].float()
        self.positions = nn.Parameter(positions + segment)
        self.roles = nn.Parameter(torch.zeros(ROLES, WIDTH))
        self.norm = _norm(pretrained, "embeddings")
        self.dropout = nn.Dropout(DROPOUT)
        depth = sum(name.endswith("intermediate.dense.bias") for name in pretrained)
        self.layers = nn.ModuleList(Layer(pretrained, f"encoder.layer.{n}") for n in range(depth))
        self.head = nn.Linear(WIDTH, len(LABELS) + len(Outcome))

    def forward(self, embeddings: Tensor, roles: Tensor, padding: Tensor | None = None) -> Tensor:
        words = embeddings.float() * self.step + self.positions[: embeddings.shape[1]]
        states: Tensor = self.dropout(self.norm(words + functional.embedding(roles, self.roles)))
        for layer in self.layers:
            # Only the first token is read at the end, so the last layer can skip the others.
            states = layer(states, padding, first_only=layer is self.layers[-1])
        logits: Tensor = self.head(states[:, 0])
        return logits
