"""Build the games, tutorials and lab as a static web site that needs no other server."""

import argparse
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from site_python import PROJECT, add_wheels, fetch_runtime, run

ROOT = Path(__file__).resolve().parent.parent
MARK = "dogfight-site.txt"  # Only a folder that holds this is ever replaced.
LITES_REDIRECT = "await import('./config-utils.js');"
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
CONFIG = {
    "appName": "Dogfight",
    "dogfightMenu": "play/",  # where links lead
    "exposeAppInBrowser": True,
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": [PROJECT]},
        }
    },
}


def check_target(target: Path) -> None:
    ours = target.is_dir() and ((target / MARK).is_file() or not any(target.iterdir()))
    if target.exists() and not ours:
        sys.exit(f"{target} holds something other than this site. Name a new or empty folder.")


def copy_notebooks(folder: Path) -> None:
    shutil.copytree(ROOT / "notebooks", folder, ignore=shutil.ignore_patterns(".*", "__*"))
    for path in folder.rglob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        notebook.metadata.kernelspec = KERNEL
        nbformat.write(notebook, path)


def add_front_door(site: Path) -> None:
    """Make the site's first page: JupyterLite's console, showing the menu and no code."""
    door = site / "play"
    shutil.copytree(site / "repl", door)
    page = (door / "index.html").read_text("utf-8")
    dress = (ROOT / "tools" / "front_door.html").read_text("utf-8")
    head, body = dress.split("<!-- body -->")
    page = re.sub(r"<title>.*?</title>", "", page).replace("<html>", '<html lang="en">')
    page = page.replace("</head>", f"{head}</head>").replace("</body>", f"{body}</body>")
    (door / "index.html").write_text(page, "utf-8")
    # JupyterLite's own redirect from the top page would drop what follows a link's #.
    top = site / "index.html"
    redirect = 'location.replace("play/index.html" + location.search + location.hash);'
    top.write_text(top.read_text("utf-8").replace(LITES_REDIRECT, redirect), "utf-8")


def use_plain_script_names(site: Path) -> None:
    """Copy each .mjs file as .js, since stock nginx gives .mjs a type that browsers refuse."""
    config = site / "jupyter-lite.json"
    modules = (site / "static" / "pyodide").glob("*.mjs")
    for source, copy in [
        (config, config),
        *((module, module.with_suffix(".js")) for module in modules),
    ]:
        copy.write_bytes(re.sub(rb"(pyodide(\.asm)?)\.mjs", rb"\1.js", source.read_bytes()))


def build(work: Path, mirror: str | None) -> Path:
    source = work / "source"
    site = work / "site"
    python = source / "static" / "pyodide"
    python.mkdir(parents=True)
    print("Fetching Python for the browser.", flush=True)
    fetch_runtime(python, mirror)
    add_wheels(python, ROOT)
    print("Building the site.", flush=True)
    copy_notebooks(source / "files")
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": CONFIG}
    (source / "jupyter-lite.json").write_text(json.dumps(config), "utf-8")
    # Other extensions installed here, such as Voilà's, need a server.
    wanted = ["anywidget", "@jupyter-widgets/jupyterlab-manager"]
    wanted += ["@jupyterlite/pyodide-kernel-extension"]
    installed = Path(sys.prefix, "share", "jupyter", "labextensions")
    settings = {
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(installed / name) for name in wanted],
        "no_sourcemaps": True,
        "output_dir": str(site),
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": settings}))
    run("Building", sys.executable, "-m", "jupyterlite_core", "build", cwd=source)
    add_front_door(site)
    use_plain_script_names(site)
    shutil.copy(ROOT / "LICENSE", site / "LICENSE.txt")
    (site / MARK).write_text("Built by `python run.py site`, which replaces this whole folder.\n")
    (site / ".nojekyll").touch()  # GitHub Pages would otherwise drop some files.
    return site


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py site", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site", help="default: site")
    parser.add_argument("--pyodide", metavar="URL", help="a mirror to fetch Pyodide from")
    asked = parser.parse_args()
    target = asked.folder.resolve()
    try:
        check_target(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as work:
            site = build(Path(work), asked.pyodide)
            check_target(target)
            if target.exists():
                shutil.rmtree(target)
            shutil.move(site, target)
    except OSError as error:
        sys.exit(f"Cannot build the site in {target}: {error}. Try another folder.")
    size = sum(path.stat().st_size for path in target.rglob("*") if path.is_file())
    print(f"Put the contents of {target} ({size / 1e6:.0f} MB) on any web server. To try it, run")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{target}"')


if __name__ == "__main__":
    main()
