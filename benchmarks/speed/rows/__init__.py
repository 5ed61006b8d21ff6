"""Each row takes a mailbox and yields figures."""

from benchmarks.speed.rows import commands, importing

ROWS = {
    "index": importing.index,
    "import": importing.full,
    "unchanged": importing.unchanged,
    "imap": importing.imap,
    "shell": commands.shell,
    "terminal": commands.terminal,
    "xmpp": commands.xmpp,
    "matrix": commands.matrix,
    "forget": commands.forget,
}
