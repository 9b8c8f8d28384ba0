"""A disk that is slow to flush, as an SD card is: a few lines of C that the bot's process loads first. Linux only."""

import shutil
import subprocess
import sys

AVAILABLE = sys.platform == "linux" and shutil.which("cc") is not None
SOURCE = """
#include <sys/syscall.h>
#include <unistd.h>
int fsync(int file) { usleep(MICROSECONDS); return syscall(SYS_fsync, file); }
int fdatasync(int file) { usleep(MICROSECONDS); return syscall(SYS_fdatasync, file); }
"""


def slow_disk(folder, seconds):
    """The environment that makes each flush take this much longer."""
    library = folder / "slow_disk.so"
    command = ["cc", "-shared", "-fPIC", f"-DMICROSECONDS={round(seconds * 1e6)}", "-o", library, "-x", "c", "-"]
    subprocess.run(command, input=SOURCE, text=True, check=True)
    return {"LD_PRELOAD": library}
