"""The wheel, built as the Dockerfile builds it: from only what .dockerignore lets in."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def let_into_the_image():
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    everything, *exceptions, caches = (line for line in lines if not line.startswith("#"))
    assert (everything, caches) == ("*", "**/__pycache__")
    assert all(line.startswith("!") for line in exceptions)
    return [line.removeprefix("!") for line in exceptions]


def install_wheel(folder):
    """The folder to put on PYTHONPATH."""
    context = folder / "context"
    for name in let_into_the_image():
        (context / name).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, context / name, ignore=lambda *_: ["__pycache__"])
        else:
            shutil.copy(ROOT / name, context / name)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=context, check=True, capture_output=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as contents:
        contents.extractall(folder / "installed")
    return folder / "installed"
