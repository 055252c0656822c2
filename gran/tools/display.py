"""An answer that reads as a short report, both when it is printed and in Jupyter."""

from html import escape

import pandas as pd

from gran.text import shown

Parts = list[str | pd.DataFrame]  # paragraphs and tables


class Displayed:
    def _parts(self) -> Parts:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(
            shown(part) if isinstance(part, str) else part.map(shown).to_string(index=False)
            for part in self._parts()
        )

    def _repr_html_(self) -> str:
        parts = (
            f"<p>{escape(part)}</p>"
            if isinstance(part, str)
            else part.map(shown).to_html(index=False)
            for part in self._parts()
        )
        # MathJax would take a pair of dollar signs in a user's names for a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
