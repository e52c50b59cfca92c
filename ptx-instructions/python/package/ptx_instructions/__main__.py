"""The command `ptx-tool`, which `python -m ptx_instructions` runs too."""

import signal
import sys

from ptx_instructions._native import run_tool


def main() -> int:
    """Run the tool with the arguments of this process, and return its exit status."""
    # Python would act on Ctrl-C only once the tool had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_tool(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
