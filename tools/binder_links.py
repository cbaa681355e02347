"""Turn the repository's address into the README's two Binder links.

Usage: python tools/binder_links.py

The address is `Repository` under [project.urls] in pyproject.toml.
"""

import re
import sys
import tomllib
from pathlib import Path
from urllib.parse import quote, urlsplit

ROOT = Path(__file__).resolve().parent.parent
PAGES = {
    "Play now, with no code": "voila/render/notebooks/play.ipynb",
    "Open the tutorials in JupyterLab": "lab/tree/notebooks/start.ipynb",
}
UNPUBLISHED = (
    "This copy has no public address yet, so it has no Binder links. "
    "[Hosting](docs/guides/hosting.md#binder) says how to make them."
)
_BLOCK = re.compile(r"(<!-- binder-links -->).*?(<!-- /binder-links -->)", re.DOTALL)


def binder_spec(address: str) -> str:
    """Binder's name for a repository: its provider, then what that provider needs."""
    parts = urlsplit(address.strip())
    path = parts.path.strip("/").removesuffix(".git")
    if parts.scheme not in ("http", "https") or not parts.hostname or not path or parts.username:
        raise ValueError(
            "Give the repository's public address, like https://HOST/OWNER/NAME, "
            "with no user name or password."
        )
    host = parts.hostname.removeprefix("www.")
    if host == "github.com":
        if path.count("/") != 1:
            raise ValueError("Give the repository's front page: https://github.com/OWNER/NAME.")
        return f"gh/{quote(path)}"
    if host == "gitlab.com":
        return f"gl/{quote(path, safe='')}"
    return f"git/{quote(parts.geturl(), safe='')}"


def links(address: str | None) -> str:
    if not address:
        return UNPUBLISHED
    launch = f"https://mybinder.org/v2/{binder_spec(address)}/HEAD"
    return " · ".join(
        f"**[{label}]({launch}?urlpath={quote(page, safe='')})**" for label, page in PAGES.items()
    )


def filled(root: Path) -> str:
    """Return the README with its Binder links filled in."""
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8-sig"))["project"]
    block = links(project.get("urls", {}).get("Repository"))
    readme = (root / "README.md").read_text("utf-8")
    readme, found = _BLOCK.subn(lambda match: f"{match[1]}\n{block}\n{match[2]}", readme)
    if not found:
        raise ValueError("Put <!-- binder-links --> and <!-- /binder-links --> in README.md.")
    return readme


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(__doc__)
    try:
        text = filled(ROOT)
    except ValueError as error:
        sys.exit(str(error))
    (ROOT / "README.md").write_text(text, "utf-8", newline="\n")
    print(*(match[0] for match in _BLOCK.finditer(text)))
