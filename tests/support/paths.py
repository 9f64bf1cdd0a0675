"""Where the checkout, the binary under test and the cached environments are."""

import functools
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("RETRACELINT_BINARY") or ROOT / "build" / "retracelint").resolve()
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "retracelint"


def tool(name: str) -> Path:
    """The program built from tests/tools/<name>.c, in the same build as the binary."""
    path = BINARY.parent / "tests" / name
    if not path.is_file():
        raise FileNotFoundError(f"{path} is not built: run scripts/test")
    return path


@functools.cache
def oracle_python() -> Path:
    """A Python that has TensorFlow, Keras, JAX and PyTorch. The first use installs them."""
    subprocess.run([ROOT / "scripts" / "setup", "oracle"], check=True)
    return CACHE / "oracle" / "bin" / "python"


def site_packages() -> Path:
    """The folder that holds the real `keras` and `tensorflow` packages."""
    return next(oracle_python().parents[1].glob("lib/python*/site-packages"))
