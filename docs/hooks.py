"""A hook for MkDocs, which keeps each example of a command's help on a line of its own."""

import re
from textwrap import dedent


def on_page_content(html: str, **_: object) -> str:
    # Markdown would run such a paragraph together.
    return re.sub(
        r"<p>(Examples?:)\n(.*?)</p>",
        lambda found: f"<p><b>{found[1]}</b></p><pre><code>{dedent(found[2])}</code></pre>",
        html,
        flags=re.DOTALL,
    )
