"""Rebuild the action-item models: python -m training.actions.train DATA_DIR

DATA_DIR holds actions/, chat/ and pos/. The encoder learns from labelled sentences and exchanges,
and the quick model from what the encoder then makes of many more sentences.
"""

import argparse
import shutil
from pathlib import Path
from random import Random

import numpy as np
import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

from prebrief.text.actions.reader import Reader
from prebrief.text.actions.scores import WEIGHTS
from prebrief.text.actions.slang import plain_english
from training.actions import examples, exchanges, export
from training.actions.augment import Rewriter
from training.actions.fit import CLASSES, Learner, Lesson, Table
from training.actions.mixing import Mixer
from training.actions.network import Weights, quantised_embeddings

SEED = 0
PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
STEPS = 2400
LEARNING_RATE = 1.5e-4
HELD_OUT = 0.05
LONGEST_WEAK_EXAMPLE = 140
MIXES = 4


def hold_out[Row](rows: list[Row], random: Random) -> tuple[list[Row], list[Row]]:
    shuffled = random.sample(rows, len(rows))
    count = round(HELD_OUT * len(rows))
    return shuffled[count:], shuffled[:count]


def train(data: Path, pretrained: Weights, vocabulary: Path, output: Path) -> None:
    torch.manual_seed(SEED)
    random = Random(SEED)
    reader = Reader(vocabulary)

    blocks, unseen_blocks = hold_out(exchanges.blocks(), random)
    written, unseen_written = hold_out(examples.written(), random)
    parakweet, unseen_parakweet = hold_out(examples.parakweet(data), random)
    mail, unseen_mail = hold_out(examples.treebank_mail(data), random)
    treebank = examples.treebank(data)
    unlabelled = [*examples.unlabelled_chat(data), *treebank]
    weak = [e for e in examples.labelled_by_form(unlabelled) if len(e.text) < LONGEST_WEAK_EXAMPLE]
    weak += [example for example in weak if example.labels == examples.REQUESTS]

    rewriter, mixer = Rewriter(written, random), Mixer(blocks, random)
    reworded = [rewriter.reword(example) for example in written * 3]
    # With each set: how many of it a step reads, and what they count for.
    sets = [
        (written * 2 + reworded, 30, 1.0),
        ([rewriter.roughen(example) for example in parakweet * 3], 7, 0.4),
        (mail * 2 + [rewriter.reword(example) for example in mail * 2], 2, 0.1),
        ([rewriter.roughen(example) for example in weak], 10, 0.35),
    ]
    lessons = [Lesson(Table.of_clauses(rows, reader), *share) for rows, *share in sets]
    cases = [case for _ in range(MIXES) for case in mixer.cases()]
    lessons.append(Lesson(Table.of_exchanges(cases, reader), 48, 1.8))
    learner = Learner(pretrained)
    learner.fit(lessons, STEPS, LEARNING_RATE)
    learner.calibrate(Table.of_clauses(unseen_written + unseen_parakweet + unseen_mail, reader))
    learner.calibrate(Table.of_exchanges(exchanges.as_written(unseen_blocks), reader))

    short = [example for example in unlabelled if len(example.text) < LONGEST_WEAK_EXAMPLE]
    pool = written + reworded[: len(written)] + parakweet + mail + short
    targets = learner.logits(Table.of_clauses(pool, reader))[:, CLASSES].softmax(1).numpy()
    export.write_linear([plain_english(e.text, e.kind) for e in pool], targets, output)
    export.write_encoder(learner.network, output)
    np.save(output / "embeddings.npy", quantised_embeddings(pretrained)[0].numpy())
    shutil.copyfile(vocabulary, output / "vocabulary.txt")
    export.write_common_words((e.text for e in written + parakweet + treebank), output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", type=Path, help=f"a local copy of {PRETRAINED}")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    files = ["model.safetensors", "vocab.txt"]
    model = arguments.model or Path(snapshot_download(PRETRAINED, allow_patterns=files))
    pretrained = load_file(model / "model.safetensors")
    train(arguments.data, pretrained, model / "vocab.txt", arguments.output)


if __name__ == "__main__":
    main()
