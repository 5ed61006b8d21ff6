"""State that an account keeps in its own folder."""

import os
from pathlib import Path

from pydantic import BaseModel, ValidationError

from prebrief.api import Unavailable


def load[ModelT: BaseModel](path: Path, model: type[ModelT]) -> ModelT:
    try:
        return model.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return model()
    except OSError as error:
        raise Unavailable(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError:
        mend = "Restore it from a backup, or delete it to start afresh."
        raise Unavailable(f"{path} is damaged.", mend) from None


def save(path: Path, state: BaseModel) -> None:
    """Replace the file in one step, so that a crash leaves either the old state or the new."""
    draft = path.with_suffix(".new")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(state.model_dump_json().encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Unavailable(f"Cannot write {path}: {error.strerror}.") from None
