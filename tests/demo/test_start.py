import asyncio
import os
import re
import signal
import sys
from pathlib import Path
from subprocess import PIPE

import aiohttp
import pytest


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
async def test_it_opens_a_loopback_page_and_leaves_nothing_behind(tmp_path):
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "demo"),
        cwd=Path(__file__).parents[2],
        env=os.environ | {"BROWSER": "echo", "TMPDIR": str(tmp_path), "DATABASE_PATH": str(tmp_path / "real.db")},
        stdout=PIPE,
        stderr=PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job would ignore it.
    )
    try:
        printed, _, opened = [(await demo.stdout.readline()).decode() for _ in range(3)]
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#\S+\n", opened)
        assert opened in printed
        async with aiohttp.request("GET", opened.strip()) as page:
            assert page.status == 200
    finally:
        demo.send_signal(signal.SIGINT)
        _, complaints = await demo.communicate()
    assert (demo.returncode, complaints) == (0, b"")
    assert list(tmp_path.iterdir()) == []
