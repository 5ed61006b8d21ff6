"""What the XMPP chat and the XMPP listener share."""

import logging

# These libraries log whole stanzas, passwords and decrypted text, and not only at debug level.
for _library in ("slixmpp", "slixmpp_omemo", "omemo"):
    logging.getLogger(_library).setLevel(logging.CRITICAL + 1)
    logging.getLogger(_library).propagate = False
