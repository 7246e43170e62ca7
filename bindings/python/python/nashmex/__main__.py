"""The `nashmex` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the program on this process's arguments."""
    # Python would only note Ctrl-C for later, and the program has its own way of stopping.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["nashmex", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
