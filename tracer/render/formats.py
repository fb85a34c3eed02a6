"""The formats by name. Each writer is loaded only when it is wanted."""

from importlib import import_module

from tracer.render.document import Document

EXTENSIONS = {"text": ".txt", "markdown": ".md", "html": ".html", "latex": ".tex", "pdf": ".pdf"}
DRAWING = ("html", "latex", "pdf")


def written(document: Document, name: str, fragment: bool = False) -> str | bytes:
    writer = import_module(f"tracer.render.{name}")
    output: str | bytes = (
        writer.fragment(document) if fragment and name in ("html", "latex") else writer.write(document)
    )
    return output
