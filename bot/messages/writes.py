"""The three ways to write one message: as an interaction's answer, through a token, or as the bot."""

import secrets

import discord
from discord import Interaction

from bot.messages import attachments, tokens
from bot.messages.payloads import Payload, payload, take_apart
from bot.messages.target import Target
from bot.messages.tokens import Token
from bot.views.screen import Screen

PRIVATE_PATIENCE_SECONDS = 90  # A private follow-up has no other way in, so it waits out a 429.


class Writes:
    """Each posts, edits or, given no screen, deletes. It returns what the message then shows, if that is sure."""

    def __init__(self, target: Target, message_id: int | None, nonce: str = "") -> None:
        self.id = message_id
        self.editor: Token | None = None  # The token that can edit it.
        self.uploaded = False  # The last write carried a picture.
        self._target = target
        self._files: list[discord.Attachment] | None = None  # None until we have written to it.
        self._nonce = nonce  # Discord makes one message of sends that share it.
        self._tried = False
        self._sent: list[Payload] = []

    def use(self, token: Token) -> None:
        if token.message == self.id:
            self.editor = token

    async def answer(self, interaction: Interaction, screen: Screen | None) -> tuple[Screen | None, Token]:
        """It never waits for a picture, which is left to follow as an edit."""
        self.uploaded = False
        if screen is None:
            token = await tokens.update(interaction, None)
        elif self.id is None:
            token = await tokens.reply(interaction, self._new(screen), self._target.ephemeral)
            self.id, self._files = token.message, []
        else:
            if self._files is None and interaction.message:  # Once we have written, a press may be out of date.
                self._files = interaction.message.attachments
            token = await tokens.update(interaction, self._edit(screen))
        self.use(token)
        return screen.text_only if screen and not self._files else screen, token

    async def through(self, token: Token, screen: Screen | None) -> Screen | None:
        self.uploaded, private = False, self._target.ephemeral
        if screen and (message := self.id):
            self._files = (await token.edit(message, await self._with_picture(screen))).attachments
        elif screen:
            patience = PRIVATE_PATIENCE_SECONDS if private else tokens.PATIENCE_SECONDS
            sent = await token.follow_up(await self._with_picture(screen), private, patience)
            self.id, self._files, self.editor = sent.id, sent.attachments, token
        elif self.id:
            await token.delete(self.id)
        return screen

    async def as_bot(self, screen: Screen | None) -> Screen | None:
        self.uploaded, rest, channel = False, self._target.rest, await self._target.channel()
        if screen and (message := self.id):
            self._files = (await rest.edit(channel, message, await self._with_picture(screen))).attachments
        elif screen:
            retry, self._tried, self._nonce = self._tried, True, self._nonce or secrets.token_hex(8)
            content = await self._with_picture(screen)
            sent = await rest.send(channel, content, self._nonce)
            self.id, self._files = sent.id, sent.attachments
            if retry or sent.content != content.get("content", ""):
                return None  # The nonce may have brought back an earlier attempt.
        elif self.id:
            await rest.delete(channel, self.id)
        return screen

    def finish(self) -> None:
        """Call it after each write."""
        while self._sent:
            take_apart(self._sent.pop())

    def _payload(self, screen: Screen) -> Payload:
        self._sent.append(payload(screen, self._target.takes_names))
        return self._sent[-1]

    def _new(self, screen: Screen) -> Payload:
        content = self._payload(screen)
        content["silent"] = not self._target.notifies(screen)
        return content

    def _edit(self, screen: Screen) -> Payload:
        content = self._payload(screen)
        if screen.accent is None:
            content["attachments"] = self._files = attachments.kept(self._files or [], screen.picture)
        return content

    async def _with_picture(self, screen: Screen) -> Payload:
        content = self._edit(screen) if self.id else self._new(screen)
        if screen.picture and not content.get("attachments"):
            self.uploaded = True
            content["attachments" if self.id else "files"] = [await attachments.upload(screen.picture)]
        return content
