"""The owner's XMPP chats, read from the server's archive by a session that nobody can see."""

from collections.abc import AsyncGenerator

from prebrief.api.accounts import Prompter
from prebrief.api.sources import Batch, Feed, Source
from prebrief_plugins.xmpp.settings import XmppSettings, omemo_installed


class XmppListener(Source[XmppSettings]):
    """Its methods import slixmpp, so that reading the config does not have to."""

    settings_type = XmppSettings
    summary = "my XMPP chats and rooms"

    @property
    def owner_addresses(self) -> tuple[str, ...]:
        return (self.settings.jid,)

    @classmethod
    async def interview(cls, owner: Prompter) -> XmppSettings:
        from prebrief_plugins.xmpp.interview import ask_jid, ask_login

        settings = await ask_login(owner, ask_jid(owner, "Your XMPP address"))
        question = "Read encrypted chats too? Your contacts will see a new device of yours"
        omemo = omemo_installed() and owner.confirm(question, default=False)
        return settings.model_copy(update={"omemo": omemo})

    async def check(self) -> str:
        from prebrief_plugins.sources.xmpp.listening import describe

        return await describe(self.settings)

    def changes(self, feed: Feed) -> AsyncGenerator[Batch]:
        from prebrief_plugins.sources.xmpp.listening import listen

        return listen(self.settings, self.environment, feed)
