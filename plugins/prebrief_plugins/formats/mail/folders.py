"""The folders whose mail is left out, for where only a name tells."""

import re

_JUNK_TRASH_AND_DRAFTS = (
    "junk, junk e-mail, junk email, junk mail, junk-e-mail, spam, bulk mail, trash, bin"
    ", deleted, deleted items, deleted messages, papierkorb, gelöschte elemente"
    ", gelöschte objekte, corbeille, éléments supprimés, courrier indésirable, indésirables"
    ", papelera, elementos eliminados, correo no deseado, cestino, posta eliminata"
    ", posta indesiderata, prullenbak, verwijderde items, ongewenste e-mail, lixeira"
    ", papperskorgen, skräppost, kosz, корзина, спам"
    ", drafts, draft, entwürfe, brouillons, borradores, bozze, concepten, rascunhos, utkast"
    ", черновики"
)
_LEFT_OUT = frozenset(_JUNK_TRASH_AND_DRAFTS.split(", "))
_TOP_FOLDER = re.compile(r"\.?(?:(?:inbox|\[gmail\]|\[google mail\])[./])?([^./]*)")


def is_left_out(path: str) -> bool:
    """Whether this is such a folder, or lies in one. `Clients/Drafts` is like any other."""
    top = _TOP_FOLDER.match(path.lower())
    return top is not None and top[1] in _LEFT_OUT
