"""The bot's own XMPP account."""

from contextlib import AbstractAsyncContextManager
from typing import Self

from pydantic import Field, model_validator

from prebrief.api.accounts import Prompter
from prebrief.api.chats import Chat, Conversation
from prebrief.api.sources import Feed
from prebrief_plugins.xmpp.settings import Jid, XmppSettings, omemo_installed


class XmppChatSettings(XmppSettings):
    owner: Jid = Field(description="Your own address: the only one that the bot obeys.")

    @model_validator(mode="after")
    def _two_accounts(self) -> Self:
        if self.owner == self.jid:
            raise ValueError("jid and owner are the same, but the bot needs an account of its own")
        return self


class XmppChat(Chat[XmppChatSettings]):
    """Its methods import slixmpp, so that reading the config does not have to."""

    settings_type = XmppChatSettings
    summary = "XMPP, from an account of the bot's own"

    @property
    def bot_address(self) -> str:
        return self.settings.jid

    @property
    def owner_addresses(self) -> tuple[str, ...]:
        return (self.settings.owner,)

    @classmethod
    async def interview(cls, owner: Prompter) -> XmppChatSettings:
        from prebrief_plugins.xmpp.interview import ask_jid, ask_login

        login = await ask_login(owner, ask_jid(owner, "The bot's XMPP address"))
        while (owner_jid := ask_jid(owner, "Your own XMPP address")) == login.jid:
            owner.say("That is the bot's address. You and the bot need an account each.")
        omemo = omemo_installed() and owner.confirm("Encrypt the chat with OMEMO?", default=True)
        return XmppChatSettings(**{**dict(login), "owner": owner_jid, "omemo": omemo})

    async def check(self) -> str:
        from prebrief_plugins.chat.xmpp.conversation import describe

        return await describe(self.settings, self.settings.owner)

    def connect(self, feed: Feed) -> AbstractAsyncContextManager[Conversation]:
        from prebrief_plugins.chat.xmpp.conversation import converse

        return converse(self.settings, self.settings.owner, self.environment, feed)
