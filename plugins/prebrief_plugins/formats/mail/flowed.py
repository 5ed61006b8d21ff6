"""Text sent as `format=flowed` (RFC 3676), with its paragraphs made whole again."""


def unflow(text: str, *, delete_space: bool) -> str:
    lines: list[list[str]] = []
    open_depth = None
    for raw in text.split("\n"):
        unquoted = raw.lstrip(">")
        depth = len(raw) - len(unquoted)
        line = unquoted.removeprefix(" ")
        is_signature_mark = line == "-- "
        if depth != open_depth or is_signature_mark or not line:
            lines.append([">" * depth + " " if depth else ""])
        flows = line.endswith(" ") and bool(line.strip()) and not is_signature_mark
        lines[-1].append(line[:-1] if flows and delete_space else line)
        open_depth = depth if flows else None
    return "\n".join(map("".join, lines))
