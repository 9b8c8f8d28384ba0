"""Where every command and press starts, and the one error handler."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from discord import Interaction, InteractionType

from bot.language import in_use
from bot.messages import replies
from bot.messages.presenter import Presenter
from bot.poker.refusal import Refusal
from bot.poker.table.confirmation import Unconfirmed
from bot.services.preferences import PreferenceCache
from bot.services.rate_limits import RateLimits
from bot.services.tasks import Tasks, log_bug
from bot.views import actions
from bot.views.confirmation import confirm_move

A = TypeVar("A", bound=actions.Action)
Handler = Callable[[Interaction, A], Awaitable[None]]


class Router:
    def __init__(self, presenter: Presenter, preferences: PreferenceCache, limits: RateLimits, tasks: Tasks) -> None:
        self._presenter, self._limits, self._tasks = presenter, limits, tasks
        self._preferences = preferences
        self._handlers: dict[type[actions.Action], Handler[Any]] = {}
        self._stopping = False

    def on(self, kind: type[A], handler: Handler[A]) -> None:
        self._handlers[kind] = handler

    def stop(self) -> None:
        self._stopping = True

    async def admit(self, interaction: Interaction) -> bool:
        """Whether to handle it. If so, shutdown waits for the task that does, and it speaks the caller's language."""
        in_use.set(self._preferences.language(interaction.user.id, interaction.locale.value))
        if self._limits.is_repeat(interaction.id):
            return False
        try:
            if self._stopping:
                raise Refusal("I'm restarting. Try again in a moment.")
            if interaction.type is not InteractionType.autocomplete:
                self._limits.presses.spend(interaction.user.id)
        except Refusal as no:
            await self.fail(interaction, no)
            return False
        if task := asyncio.current_task():
            self._tasks.watch(task)
        return True

    async def press(self, interaction: Interaction, custom_id: str) -> None:
        """Decode a button's or a box's id, and call the cog that handles that kind of action."""
        if not await self.admit(interaction):
            return
        action, pressed = None, interaction.message
        try:
            action = actions.decode(custom_id)
            self._presenter.expect_deliberate(interaction, action)
            await self._handlers[type(action)](interaction, action)
        except Exception as error:
            await self.fail(interaction, error, action)
        if pressed:
            self._presenter.saw_own_message(pressed)

    async def fail(self, interaction: Interaction, error: BaseException, action: actions.Action | None = None) -> None:
        if isinstance(error, Unconfirmed):
            asking_again = isinstance(action, actions.ConfirmMove)
            await (replies.redraw if asking_again else self._presenter.tell)(interaction, confirm_move(error))
            return
        if not isinstance(error, Refusal):
            log_bug("An interaction failed", error)
            error = Refusal("Something went wrong on my side. Please try again.")
        if interaction.type is not InteractionType.autocomplete:
            await self._presenter.refuse(interaction, error, action)
