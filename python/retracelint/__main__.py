"""`python -m retracelint`: becomes the native program, so that signals and the exit code are its own."""

import os
import signal
import sys

from retracelint import find_binary


def main() -> None:
    # Python ignores these, and a program that it starts would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(find_binary(), ["retracelint", *sys.argv[1:]])
    except OSError as error:
        print(f"retracelint: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
