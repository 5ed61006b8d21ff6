"""Fuzz one parser for a minute: python -m tests.fuzz TARGET [libFuzzer's options]

Needs atheris. An input that fails, or takes over ten seconds, is saved in the current folder.
"""

import sys
import tempfile
from pathlib import Path

import atheris

_, name, *options = sys.argv
with (
    tempfile.TemporaryDirectory() as folder,
    atheris.instrument_imports(include=["prebrief", "prebrief_plugins"]),
):
    from tests.fuzz.targets import TARGETS

    check, seeds = TARGETS[name](Path(folder))
    corpus = Path(folder, "corpus")
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed)
        check(seed.encode())  # So that what is imported on first use is instrumented too.
    defaults = ["-max_total_time=60", "-timeout=10", "-seed=1", "-max_len=2000"]
    atheris.Setup([name, str(corpus), *defaults, *options], check)
    atheris.Fuzz()
