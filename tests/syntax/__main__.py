"""Compare every Python file in some folders with this Python's `ast`. Exits 1 on any difference."""

import argparse
import sys
import sysconfig
from pathlib import Path

from support import site_packages, tool
from syntax.compare import differences, dumps, parse


def default_paths() -> list[Path]:
    library = Path(sysconfig.get_path("stdlib"))
    own = [path for path in library.iterdir() if path.name != "site-packages"]
    return [*own, site_packages() / "keras", site_packages() / "tensorflow"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m syntax", description=__doc__)
    parser.add_argument(
        "paths", nargs="*", type=Path, help="default: the standard library, Keras, TensorFlow"
    )
    roots = parser.parse_args().paths or default_paths()
    paths = sorted(
        path
        for root in roots
        for path in [root, *root.rglob("*.py")]
        if path.suffix == ".py" and path.is_file()
    )
    sys.setrecursionlimit(20_000)
    compared = differing = 0
    for path, dump in zip(paths, dumps(tool("dump_syntax"), paths), strict=True):
        if parsed := parse(path.read_bytes()):
            found = differences(dump, *parsed)
            compared += 1
            differing += bool(found)
            for text in found[:5]:
                print(f"{path}: {text}", flush=True)
    print(f"{compared} files compared, {differing} differ, {len(paths) - compared} are not valid Python")
    return 1 if differing or not compared else 0


sys.exit(main())
