"""Botyard's native code, and the `botyard` command. They are apart from `botyard` so that the command starts
without importing Gymnasium."""

import signal
import sys

from _botyard import native


def main() -> int:
    # Python's own handler would wait for the command to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return native.run(["botyard", *sys.argv[1:]])
