"""Reading JSON that strangers wrote, where any field may be missing or of the wrong type."""

from typing import Any

Json = dict[str, Any]


def _at(value: Any, path: tuple[str, ...]) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *path: str) -> str:
    found = _at(value, path)
    return found if isinstance(found, str) else ""


def object_at(value: Any, *path: str) -> Json:
    found = _at(value, path)
    return found if isinstance(found, dict) else {}


def objects_at(value: Any, *path: str) -> list[Json]:
    found = _at(value, path)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []
