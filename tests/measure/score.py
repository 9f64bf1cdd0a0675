"""Score the binary on labelled cases: the marks that it finds, and the clean cases that it warns about."""

import argparse
import sys
from pathlib import Path

from support.cases import load_cases
from support.project import check_alone


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/score", description=__doc__)
    parser.add_argument("paths", type=Path, nargs="*", help="cases or folders (default: corpus/cases)")
    cases = load_cases(*parser.parse_args().paths)
    if not cases:
        parser.error("no case there: a case is a .py file, or a folder that holds main.py")

    missed = alarmed = 0
    for case in cases:
        findings = check_alone(case.files)
        missed += len(case.missed(findings))
        alarmed += bool(case.false_alarms(findings))
        for mistake in case.mistakes(findings):
            print(f"{case.name}: {mistake}")
    marks = sum(len(case.marks) for case in cases)
    clean = sum(all(mark.is_note for mark in case.marks) for case in cases)
    print(f"found {marks - missed} of {marks} hazards; false alarms in {alarmed} of {clean} clean cases")
    return 1 if missed or alarmed else 0


if __name__ == "__main__":
    sys.exit(main())
