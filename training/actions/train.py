"""Rebuild the action-item models: python -m training.actions.train DATA_DIR

DATA_DIR holds actions/, chat/ and pos/. The encoder learns from labelled sentences, and the
quick model from what the encoder then makes of many more.
"""

import argparse
import shutil
from pathlib import Path
from random import Random

import numpy as np
import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

from prebrief.text.actions.encoder import Reader
from prebrief.text.actions.scores import WEIGHTS
from prebrief.text.actions.slang import plain_english
from training.actions import examples, export
from training.actions.augment import Rewriter
from training.actions.examples import Example
from training.actions.fit import Learner, Lesson, Table
from training.actions.network import quantised_embeddings

SEED = 0
PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
STEPS = 800
LEARNING_RATE = 1.2e-4
HELD_OUT = 0.06
LONGEST_WEAK_EXAMPLE = 140


def hold_out(examples: list[Example], random: Random) -> tuple[list[Example], list[Example]]:
    shuffled = random.sample(examples, len(examples))
    count = round(HELD_OUT * len(examples))
    return shuffled[count:], shuffled[:count]


def train(data: Path, model: Path, output: Path) -> None:
    torch.manual_seed(SEED)
    random = Random(SEED)
    pretrained = load_file(model / "model.safetensors")
    reader = Reader(model / "vocab.txt")

    written = examples.written()
    parakweet, unseen_parakweet = hold_out(examples.parakweet(data), random)
    mail, unseen_mail = hold_out(examples.treebank_mail(data), random)
    treebank = examples.treebank(data)
    unlabelled = [*examples.unlabelled_chat(data), *treebank]
    weak = [e for e in examples.labelled_by_form(unlabelled) if len(e.text) < LONGEST_WEAK_EXAMPLE]
    weak += [example for example in weak if example.labels == examples.REQUESTS]

    rewriter = Rewriter(written, random)
    reworded = [rewriter.reword(example) for example in written * 7]
    sets = [
        (written * 2 + reworded, 36, 0.9),
        ([rewriter.roughen(example) for example in parakweet * 3], 22, 0.7),
        (mail * 2 + [rewriter.reword(example) for example in mail * 2], 10, 0.4),
        ([rewriter.roughen(example) for example in weak], 30, 0.7),
    ]
    learner = Learner(pretrained)
    lessons = [Lesson(Table.of(rows, reader), batch, weight) for rows, batch, weight in sets]
    learner.fit(lessons, STEPS, LEARNING_RATE)
    learner.calibrate(Table.of(unseen_parakweet + unseen_mail, reader))
    export.write_encoder(learner.network, output)
    np.save(output / "embeddings.npy", quantised_embeddings(pretrained)[0].numpy())
    shutil.copyfile(model / "vocab.txt", output / "vocabulary.txt")
    export.write_common_words((e.text for e in written + parakweet + treebank), output)

    short = [example for example in unlabelled if len(example.text) < LONGEST_WEAK_EXAMPLE]
    pool = written + reworded[: 2 * len(written)] + parakweet + mail + short
    targets = learner.logits(Table.of(pool, reader)).softmax(1).numpy()
    export.write_linear([plain_english(e.text, e.kind) for e in pool], targets, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", type=Path, help=f"a local copy of {PRETRAINED}")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    files = ["model.safetensors", "vocab.txt"]
    model = arguments.model or Path(snapshot_download(PRETRAINED, allow_patterns=files))
    train(arguments.data, model, arguments.output)


if __name__ == "__main__":
    main()
