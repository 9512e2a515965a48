"""Writing Markdown in which users' text stays text, and turning it into other forms."""

import html
import re
from collections.abc import Iterable

MARKUP = re.compile(r"[\\`*\[\]<>|~$]|(?<!\w)_|_(?!\w)|(?<!\w)#|&(?=#?\w+;)|%(?=%)|=(?==)")
OPENS_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+]))")
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
LINK_OR_CODE = r"\[\[.*?\]\]|(?<!\\)\[[^\]]*\]\([^)]*\)|`[^`]*`"

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 12pt/1.5 Georgia, serif; color: #1a1a1a; max-width: 42em; margin: 2em auto; padding: 0 1em; }}
h1, h2, h3 {{ line-height: 1.2; break-after: avoid; }}
h2 {{ border-bottom: 1px solid #bbb; margin-top: 1.6em; }}
li {{ margin: 0.25em 0; break-inside: avoid; }}
p, li {{ overflow-wrap: anywhere; }}
a {{ color: #666; }}
@media print {{ body {{ font-size: 10.5pt; margin: 0; max-width: none; }} a {{ text-decoration: none; }} }}
</style>
{body}</html>
"""


def plain(text: str) -> str:
    """Users' text on one row, with nothing in it that Markdown or Obsidian would act on."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(CONTROLS.sub(" ", text).split()))
    return OPENS_BLOCK.sub(r"\1\\", escaped)


def section(title: str, *blocks: str, level: int = 2) -> str:
    """Nothing at all when every block is empty."""
    return "\n\n".join([f"{'#' * level} {title}", *filter(None, blocks)]) if any(blocks) else ""


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def line_link(first: int, last: int) -> str:
    """The World's page opens the transcript at such a link."""
    return f"([line {first}](#line-{first}))" if first == last else f"([lines {first}–{last}](#line-{first}))"


def with_obsidian_links(markdown: str, names: Iterable[str]) -> str:
    """The first use of each name under each heading becomes a [[link]]."""
    linkable = sorted({name for name in names if plain(name) == name and not set(name) & set("#^:/")}, key=len)
    if not linkable:
        return markdown
    pattern = re.compile(rf"(^#+ .*|{LINK_OR_CODE})|(?<!\w)(?:{'|'.join(map(re.escape, linkable[::-1]))})(?!\w)", re.M)
    linked: set[str] = set()

    def link(match: re.Match[str]) -> str:
        found = match.group()
        if found.startswith("#"):
            linked.clear()
        if match.group(1) or found in linked:
            return found
        linked.add(found)
        return f"[[{found}]]"

    return pattern.sub(link, markdown)


def to_html(markdown: str) -> str:
    """HTML typed into an edit is shown as text, and no picture is fetched."""
    from markdown_it import MarkdownIt

    return str(MarkdownIt("js-default").disable("image").render(markdown))


def printable(markdown: str, title: str) -> str:
    return PAGE.format(title=html.escape(title), body=to_html(markdown))


def plural(noun: str) -> str:
    return plain(noun) + ("es" if noun.endswith("s") else "s")
