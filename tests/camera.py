"""Phone-width screenshots of simcord's preview, in the Chromium on PATH."""

import io
import shutil
from contextlib import asynccontextmanager

from PIL import Image
from playwright.async_api import async_playwright

PHONE = {"width": 390, "height": 1400}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

# The preview has only a dark theme, so this stands in for the light one.
LIGHT = """
:root { color-scheme: light; background: #fff; color: #2e2f35; --discord-bg: #fff; --discord-text: #2e2f35;
  --discord-muted: #5c5e66; --discord-subtle: #4e5058; --component-surface: #f8f8f9; --component-border: #dcdde1;
  --discord-border: #dcdde1; --code-surface: #eff0fb; --code-border: #d5d6e6; --code-text: #2e2f35; }
.message-content, .text-display, .message-author { color: #2e2f35 !important; }
.markdown-subtext { color: #5c5e66 !important; }
.button-style-2, .button-style-5 { background: #e7e8ea !important; color: #2e2f35 !important; }
.mention, .command-mention { color: #3c45a5 !important; background: #e3e5fd !important; }
"""


@asynccontextmanager
async def phone():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield await browser.new_page(viewport=PHONE, device_scale_factor=2, bypass_csp=True)
        await browser.close()


async def snap(page, last=1, light=False):
    """The channel's last few messages as one picture."""
    style = await page.add_style_tag(content=LIGHT if light else ":root {}")
    await page.wait_for_function("document.fonts.status === 'loaded' && [...document.images].every(i => i.complete)")
    messages = (await page.locator(".channel-message").all())[-last:]
    parts = [Image.open(io.BytesIO(await message.screenshot())) for message in messages]
    await style.evaluate("style => style.remove()")
    picture = Image.new("RGB", (parts[0].width, sum(part.height for part in parts)))
    for place, part in enumerate(parts):
        picture.paste(part, (0, sum(above.height for above in parts[:place])))
    return picture
