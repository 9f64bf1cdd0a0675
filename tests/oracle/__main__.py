"""Confirm labelled cases by running them under the real frameworks. Only new and changed cases are run."""

import argparse
import sys
from pathlib import Path

from oracle import doubts, observe
from support.cases import load_cases


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/oracle", description=__doc__)
    parser.add_argument("paths", type=Path, nargs="*", help="cases or folders (default: corpus/cases)")
    parser.add_argument("--output", action="store_true", help="show what each case printed")
    options = parser.parse_args()
    for path in options.paths:
        if not path.exists():
            parser.error(f"{path} does not exist")
    cases = load_cases(*options.paths)
    if not cases:
        parser.error("no case there: a case is a .py file, or a folder that holds main.py")

    confirmed = 0
    for case, seen in zip(cases, observe([case.files for case in cases]), strict=True):
        reasons = doubts(case, seen)
        confirmed += not reasons
        if reasons or options.paths:
            print(f"{'WRONG' if reasons else 'ok   '} {case.name}: {'; '.join([*reasons, str(seen)])}")
        if options.output:
            print(seen.output)
    print(f"confirmed {confirmed} of {len(cases)} cases")
    return 0 if confirmed == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
