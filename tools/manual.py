"""Hooks for MkDocs, so that the manual's links work both in the repository and once published.

The manual is published in the folder `manual` of the site that has no server.
"""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parent.parent
FROM_THE_ROOT = ("CHANGELOG.md", "CONTRIBUTING.md")
_NOTEBOOK_LINK = re.compile(r"\[([^\]]+)\]\((?:\.\./)+notebooks/([^)#]+)[^)]*\)")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add the pages that live at the top of the repository."""
    for name in FROM_THE_ROOT:
        content = (ROOT / name).read_text("utf-8").replace("](docs/", "](")
        files.append(File.generated(config, name, content=content))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    """Have a link to a notebook open it in the site's JupyterLite."""
    site = "../" * (page.url.count("/") + 1)
    markdown = _NOTEBOOK_LINK.sub(rf'<a href="{site}lab/index.html?path=\2">\1</a>', markdown)
    for name in FROM_THE_ROOT:
        markdown = markdown.replace(f"../{name}", name)
    return markdown
