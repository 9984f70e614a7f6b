"""What a site needs and a repository's view of Markdown does not."""

import re
from pathlib import Path

_PAGE_LINK = re.compile(r"\]\(([^)#:]+)\.md\)")


def with_contents(first_page: str) -> str:
    """The sidebar has a part for each section of the first page, with the pages that it links to."""
    parts, listed = [], set[str]()
    for section in first_page.split("\n## ")[1:]:
        pages = [page for page in dict.fromkeys(_PAGE_LINK.findall(section)) if page not in listed]
        listed.update(pages)
        options = [":hidden:", f":caption: {section.splitlines()[0]}", ""]
        parts.append("\n".join(["```{toctree}", *options, *pages, "```"]))
    return "\n\n".join([first_page, *parts])


def with_folders_unlinked(text: str, folder: Path) -> str:
    """A link to a folder leads to its README. Without one, only the words stay."""

    def replaced(link: re.Match[str]) -> str:
        words, target = link.groups()
        if not (folder / target).is_dir():
            return link[0]
        return f"[{words}]({target}/README.md)" if (folder / target / "README.md").exists() else words

    return re.sub(r"\[([^\[\]]+)\]\(([\w./-]+?)/?\)", replaced, text)
