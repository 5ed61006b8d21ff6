"""Each row takes a mailbox and yields figures."""

from benchmarks.speed.rows import briefs, busy, commands, finding, importing, running

ROWS = {
    "index": importing.index,
    "import": importing.full,
    "unchanged": importing.unchanged,
    "imap": importing.imap,
    "shell": commands.shell,
    "terminal": commands.terminal,
    "xmpp": commands.xmpp,
    "matrix": commands.matrix,
    "find": finding.in_the_bot,
    "find-process": finding.as_a_process,
    "brief": briefs.brief,
    "rdflib": briefs.beside_rdflib,
    "live-maildir": running.live_from_maildir,
    "live-imap": running.live_from_imap,
    "busy-bot": busy.in_the_bot,
    "busy-import": busy.beside_the_bot,
    "memory": running.memory,
    "idle": running.idle,
    "forget": commands.forget,
}
