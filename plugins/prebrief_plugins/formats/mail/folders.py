"""The folders whose mail is left out, for where only a name tells."""

import re

_DISCARDED = frozenset(
    (
        "junk, junk e-mail, junk email, junk mail, junk-e-mail, spam, bulk mail, trash, bin"
        ", deleted, deleted items, deleted messages, papierkorb, gelöschte elemente"
        ", gelöschte objekte, corbeille, éléments supprimés, courrier indésirable, indésirables"
        ", papelera, elementos eliminados, correo no deseado, cestino, posta eliminata"
        ", posta indesiderata, prullenbak, verwijderde items, ongewenste e-mail, lixeira"
        ", papperskorgen, skräppost, kosz, корзина, спам"
    ).split(", ")
)
_DRAFTS = frozenset(
    (
        "drafts, draft, entwürfe, brouillons, borradores, bozze, concepten, rascunhos, utkast"
        ", черновики"
    ).split(", ")
)
_TOP_FOLDER = re.compile(r"\.?(?:(?:inbox|\[gmail\]|\[google mail\])[./])?([^./]*)")


def is_discarded(path: str) -> bool:
    """Whether this is Junk or Trash, or lies in one. `Clients/Trash` is a folder like any other."""
    return _top_folder(path) in _DISCARDED


def is_left_out(path: str) -> bool:
    return is_discarded(path) or _top_folder(path) in _DRAFTS


def _top_folder(path: str) -> str:
    top = _TOP_FOLDER.match(path.lower())
    return top[1] if top else ""
