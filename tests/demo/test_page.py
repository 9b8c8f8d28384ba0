"""The page in Chromium, on a phone and on a desktop."""

import logging
from datetime import UTC, datetime

import pytest
import pytest_asyncio
from playwright.async_api import expect

from demo.browser import CHROMIUM, DESKTOP, PATIENCE_MS, PHONE, open_browser, open_tab
from demo.club import open_club
from demo.screenshots import CUT, DEAL, stacked

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH"),
    pytest.mark.timeout(600),
    pytest.mark.asyncio(loop_scope="module"),
]
expect.set_options(timeout=PATIENCE_MS)

OUT_OF_SIGHT = """elements => elements.filter(element => {
    const { left, right, top, bottom } = element.getClientRects()[0];
    const isAt = y => element.contains(document.elementFromPoint((left + right) / 2, y));
    return left < 0 || right > innerWidth || !isAt(top + 2) || !isAt(bottom - 2);
}).map(element => element.textContent)"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with open_browser() as browser:
        yield browser


@pytest_asyncio.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"], loop_scope="module")
async def tab(request, browser, caplog):
    """In the lobby. The person will deal, and get three kings."""
    async with (
        open_club(stacked(CUT, DEAL, DEAL), seed=0) as window,
        open_tab(browser, window, timezone_id="UTC", **request.param) as tab,
    ):
        errors, hosts = [], set()
        tab.page.on("pageerror", lambda error: errors.append(error))
        tab.page.on("request", lambda request: hosts.add(request.url.removeprefix("blob:").split(":")[1]))
        yield tab
    assert errors == []
    assert hosts == {"//127.0.0.1"}
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


async def expect_in_sight(elements):
    """Whole, and with nothing on top. Playwright's own presses would scroll to them."""
    assert await elements.count()
    assert await elements.evaluate_all(OUT_OF_SIGHT) == []


async def press_unscrolled(tab, label):
    await expect_in_sight(tab.move.locator(".component-button:enabled"))
    await tab.press(label)


async def finish_hand(tab):
    await tab.wait_for_turn()
    while tab.window.table.live:
        await expect_in_sight(tab.panel.get_by_text("Your turn"))
        drawing = await tab.panel.get_by_text("Your turn to draw").count()
        await press_unscrolled(tab, "Stand pat|Draw" if drawing else "Call|Check")
        await tab.wait_for_turn()
    await expect_in_sight(tab.panel.get_by_text("wins"))


async def next_hand(tab):
    number = tab.window.table.number
    while tab.window.table.number == number:
        await tab.window.wait(1)
    await tab.wait_for_turn()


async def open_no_limit(tab):
    await tab.enter("/poker stop", "/poker start betting:no-limit")
    await expect(tab.table).to_contain_text("no limit")
    await press_unscrolled(tab, "Add a computer")
    await press_unscrolled(tab, "Deal")
    await tab.wait_for_turn()


async def test_a_newcomer_never_scrolls_in_fixed_limit(tab):
    await tab.enter("/help")
    await expect_in_sight(tab.page.get_by_role("heading", name="Five Card Draw"))
    await press_unscrolled(tab, "Deal")
    await expect_in_sight(tab.table.get_by_text("Sam to act"))
    await finish_hand(tab)
    await expect(tab.showdown.get_by_role("img", name="Hand #1")).to_be_in_viewport()
    await next_hand(tab)
    await tab.enter("/poker draw 2c 2c")
    await expect_in_sight(tab.page.locator(".is-answer:visible"))
    await press_unscrolled(tab, "Fold|Check")
    await finish_hand(tab)
    await next_hand(tab)
    await expect(tab.panel).to_contain_text("Hand #3")
    await expect_in_sight(tab.panel.locator(".component-button:enabled"))


async def test_in_no_limit_they_can_also_type_a_raise_and_dismiss_an_answer(tab):
    await open_no_limit(tab)
    await tab.enter("/poker check")
    await tab.enter("/help")
    await expect_in_sight(tab.panel.locator(".component-button"))
    await expect(tab.page.locator(".is-answer:visible")).to_have_count(1)
    await tab.tap(tab.page.get_by_role("button", name="Dismiss"))
    await expect_in_sight(tab.table.get_by_text("Sam to act"))

    await press_unscrolled(tab, "Other")
    await expect(tab.page.get_by_role("dialog").get_by_role("textbox")).to_be_focused()
    await tab.page.keyboard.type("65\n")
    await expect(tab.table).to_contain_text("Sam raises to 65")
    await finish_hand(tab)
    await next_hand(tab)
    await expect_in_sight(tab.panel.locator(".component-button:enabled"))


async def test_the_move_stays_in_sight_when_the_game_stops_for_the_person(tab):
    await tab.enter("/poker deal", "/poker fold", "/poker sitout", "/help")
    await tab.wait_for_turn()
    await press_unscrolled(tab, "Join")
    await tab.enter("/poker pause", "/help")
    await press_unscrolled(tab, "Deal")
    await expect(tab.panel).to_contain_text("Hand #2")


async def test_a_command_runs_as_typed_and_leaves_the_box_ready_for_the_next(tab):
    keys = tab.page.keyboard
    await keys.type("/poker call\n")
    await expect(tab.page.locator(".is-answer")).to_be_visible()
    await keys.type("/poker drw\n")
    await expect(tab.page.locator("#problem")).to_contain_text("Did you mean /poker draw?")
    await expect(tab.box).to_be_empty()
    await expect(tab.box).to_be_focused()

    await keys.type("/poker-admin give Sam 100 for luck\n/leaderboard chips\n")
    await expect(tab.messages.filter(has_text="used /leaderboard")).to_contain_text("2,100")

    await keys.type("/dea")
    await tab.tap(tab.page.get_by_role("option", name="/poker deal"))
    await keys.type("\n/poker draw 8c 4h\n")
    await expect(tab.button("✕")).to_contain_text("8♣")

    await keys.type("good luck\n")
    await expect(tab.messages.filter(has_text="good luck")).to_have_count(1)


async def test_cards_come_here_uncovered_and_history_is_dated_today(tab):
    await expect_in_sight(tab.page.get_by_text("no DMs, so your cards come here"))
    await tab.window.env.bot.app.preferences.choose(tab.window.viewers[0].id, "dms", True)
    await tab.press("Deal")
    picture = tab.panel.get_by_alt_text("Your hand")
    await expect(picture).to_be_in_viewport(ratio=1)
    await picture.hover(force=True)
    await expect(tab.panel.locator(":is(button, a):visible:not(.component-button):not(:has(img))")).to_have_count(0)

    await tab.enter("/poker fold")
    await tab.wait_for_turn()
    await tab.enter("/history")
    shown = await tab.page.locator(".is-answer .component-container time").first.get_attribute("datetime")
    assert abs(datetime.fromisoformat(shown) - datetime.now(UTC)).days == 0
