"""Drawing a graph for a notebook."""

import shutil
import subprocess

# Graphviz can take hours over a huge graph, and a notebook then shows the text instead.
_MOST_SECONDS = 30


def to_svg(dot: str) -> str | None:
    """Return the picture as SVG, or `None` if Graphviz is missing or cannot draw it."""
    program = shutil.which("dot")
    if program is None:
        return None
    try:
        drawn = subprocess.run(
            [program, "-Tsvg"],
            input=dot,
            capture_output=True,
            encoding="utf-8",
            timeout=_MOST_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        return None
    return drawn.stdout
