"""A discord.py client that only redraws the pressed message: `python -m tests.bench.bare PORT`."""

import os
import sys

import discord
import uvloop
from discord import ui

from tests.loopback.launch import redirect


class Bare(discord.Client):
    async def on_interaction(self, interaction):
        row = ui.ActionRow(*(ui.Button(label=f"Button {number}", custom_id=str(number)) for number in range(5)))
        view = ui.LayoutView(timeout=None).add_item(ui.Container(ui.TextDisplay(f"Press {interaction.id}"), row))
        view.stop()
        await interaction.response.edit_message(view=view)


if __name__ == "__main__":
    redirect(int(sys.argv[1]))
    uvloop.run(Bare(intents=discord.Intents(guilds=True), max_messages=None).start(os.environ["DISCORD_TOKEN"]))
