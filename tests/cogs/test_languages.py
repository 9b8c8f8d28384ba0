"""Who reads what in which language."""

import re
from gettext import NullTranslations

from bot import language
from bot.language import LANGUAGES, _, speaking
from tests import leaks
from tests.sim import buttons, labels, said, text


def say(spoken, english, **values):
    with speaking(spoken):
        translated = _(english, **values)
    assert translated != english.format(**values)
    return translated


def board(club):
    return [message for message in club.channel.history() if message.flags.components_v2 and buttons(message)][-1]


async def press(club, name, start, message=None):
    """By how the button's id begins."""
    message = message or board(club)
    custom_id = next(each.custom_id for each in buttons(message) if each.custom_id.startswith(start))
    return await club.person(name).click(message, custom_id=custom_id)


async def test_the_channel_has_the_openers_language_and_each_player_their_own_through_a_restart(club, speaks, admin):
    speaks("Ana", "de"), speaks("Ben", "es-419"), speaks("Cy", "ko")
    club.dealer.stack()
    await club.slash("Ana", "poker start", stakes=20)
    for name, button in [("Ben", "join"), ("Cy", "join"), ("Ana", "deal")]:
        await press(club, name, button)
    await club.restart()
    assert say("de", "My cards") in labels(board(club))
    assert say("es", "your stack {chips}", chips=790) in text(club.dm("Ben")) and "your stack" in text(club.dm("Cy"))
    assert said(await club.slash("Ben", "poker call")) == say("es", "It's {name}'s turn.", name="Ana")
    assert say("de", "Leaderboard") in text((await club.slash("Ben", "leaderboard")).response)
    assert "1.200" in said(await club.slash("Ana", "balance"))

    await admin("settings", language="ja")
    assert say("ja", "My cards") in labels(board(club)) and say("de", "**Your turn**") in text(club.dm("Ana"))
    await club.restart()
    assert say("ja", "My cards") in labels(board(club))
    await admin("settings", language="automatic")
    assert say("de", "My cards") in labels(board(club))


async def test_a_choice_in_preferences_wins_over_discords_and_is_erased_with_the_rest(club, speaks):
    speaks("Ana", "fr")
    await club.deal("Ben", "Ana")
    screen = (await club.slash("Ana", "preferences")).response
    chosen = await club.person("Ana").select(screen, ["ru"])
    assert say("ru", "Erase my data") in labels(chosen.response) and "your stack" in text(club.dm("Ben"))
    assert say("ru", "Check or fold") in labels(club.dm("Ana"))
    await club.restart()
    assert said(await club.slash("Ana", "poker call")) == say("ru", "It's {name}'s turn.", name="Ben")
    await club.person("Ana").select(screen, ["automatic"])
    assert say("fr", "Check or fold") in labels(club.dm("Ana"))


async def test_only_looking_stores_no_language_and_an_export_is_in_english(club, speaks):
    speaks("Ana", "ja"), speaks("Ben", "en-GB"), speaks("Zed", "de")
    await club.slash("Zed", "help")
    await club.deal("Ben", "Ana", cards=["Ks Kh 9d 7c 3s", "As Ah 9s 7d 3c"])
    await club.play_out()
    assert str(club.person("Zed").id) not in club.dump()
    sent = await press(club, "Ana", "export", (await club.slash("Ana", "history")).response.message)
    exported = (await sent.followups[0].message.attachments[0].read()).decode()
    assert exported.isascii() and "a pair of kings" in exported


class Pseudo(NullTranslations):
    """Hides every letter of a translated text, so that any that is left was never translated."""

    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "~", message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, _context, message):
        return self.gettext(message)


async def test_a_hand_in_a_pseudo_language_shows_no_english(club, speaks, monkeypatch):
    real = language.catalogue
    monkeypatch.setattr(language, "catalogue", lambda spoken: Pseudo() if spoken == "ja" else real(spoken))
    monkeypatch.setattr(leaks, "cards_in", lambda _: set())  # It cannot read which hand they are from.
    names = ["甲", "乙"]
    for name in names:
        speaks(name, "ja")
    await club.slash("甲", "poker tournament", betting="no-limit")
    await press(club, "乙", "join")
    await press(club, "甲", "deal")
    seen = []
    while True:
        await club.slash("乙", "poker raise", to=1)
        await club.wait(11)
        seen += [m for name in names for m in club.channel.history(viewer=club.person(name)) + club.dms(name)]
        if not (hand := club.state and club.state.live):
            break
        await club.slash(
            hand.actor.name, "poker draw" if hand.draws else "poker allin", **{"discard": "all"} if hand.draws else {}
        )
    for command in ("history", "stats", "leaderboard", "balance", "daily", "preferences", "poker tables"):
        seen.append((await club.slash("甲", command)).response.message)
    shown = [text(m) + " ".join([*labels(m), *(file.description for file in m.attachments)]) for m in seen]
    assert len(set(shown)) > 20
    assert [words for each in shown for words in re.findall(r"[A-Za-z]{2,}", each)] == []


def size(command):
    """As Discord counts it, with each field's longest translation."""
    fields = [
        max(map(len, [command.get(key, ""), *command.get(f"{key}_localizations", {}).values()]))
        for key in ("name", "description")
    ]
    return (
        sum(fields)
        + len(str(command.get("value", "")))
        + sum(map(size, command.get("options", []) + command.get("choices", [])))
    )


async def test_descriptions_and_choices_are_translated_and_names_are_not(club):
    tree = club.bot.tree
    sent = {each.name: await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()}
    start = next(each for each in sent["poker"]["options"] if each["name"] == "start")
    assert set(start["description_localizations"]) >= {"es-ES", "es-419", "pt-BR", "fr", "de", "ru", "tr", "ja"}
    assert not start["name_localizations"] and len(LANGUAGES) >= 8
    betting = next(each for each in start["options"] if each["name"] == "betting")
    assert betting["choices"][2]["name_localizations"]["ja"].endswith(" (no-limit)")
    assert max(map(size, sent.values())) <= 8000


async def test_a_change_to_a_translation_is_synced(club, monkeypatch):
    def syncs(calls):
        return sum(call.method == "PUT" and call.path.endswith("/commands") for call in calls)

    assert syncs(await club.calls(club.restart())) == 0
    real = language.catalogue
    monkeypatch.setattr(language, "catalogue", lambda spoken: Pseudo() if spoken == "de" else real(spoken))
    assert syncs(await club.calls(club.restart())) == 1
