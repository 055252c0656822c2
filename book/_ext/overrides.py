"""Two things that Jupyter Book switches on and gives no setting for."""

from typing import Any

from sphinx.application import Sphinx


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """Thebe is unused here, and names an outside host."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename}{asset.attributes}".lower()
        ]


def drop_numbers(app: Sphinx, config: Any) -> None:
    """Captions carry the numbers of the two studies instead."""
    config.numfig = False


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("config-inited", drop_numbers, priority=900)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
