"""retracelint is a native program. This package only finds it, for `python -m retracelint` and editors."""

from importlib import metadata
from pathlib import Path

__all__ = ["find_binary"]


def find_binary() -> Path:
    """The executable that was installed with this package, whatever PATH holds."""
    site = Path(__file__).parent.parent
    # `pip install --target` moves the scripts to here, and leaves their recorded paths wrong.
    candidates = [site / "bin" / "retracelint"]
    for distribution in metadata.distributions(name="retracelint", path=[str(site)]):
        candidates += [site / file for file in distribution.files or [] if file.match("bin/retracelint")]
    for candidate in candidates:
        if candidate.is_file():
            return candidate.resolve()
    raise FileNotFoundError(
        f"the executable that belongs to {site / 'retracelint'} is gone: install it again"
    )
