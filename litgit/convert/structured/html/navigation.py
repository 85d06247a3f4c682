"""Leaving a site's navigation out of a saved page. Running text is kept wherever it stands."""

import re
from dataclasses import dataclass

from litgit.convert.structured.html.tree import Node

_LONGEST_TITLE = 1_000
_SHORTEST_PROSE = 120  # characters outside links, in one paragraph
_ARTICLES_SHARE = 0.85
_UNREAD = frozenset({"head", "script", "style", "select", "textarea", "svg"})
_INLINE = frozenset("a abbr b cite code em font i mark q s small span strong sub sup time tt u".split())
_LANDMARKS = frozenset({"navigation", "search", "menu", "menubar", "toolbar", "tablist", "doc-toc"})
_SITE_FRAME = frozenset({"banner", "contentinfo", "complementary", "dialog", "alertdialog"})
_CHROME = re.compile(
    r"(?<![a-z])(?:(?:top|main|sub|side|site|global)?(?:nav|menu)(?:bar|box|igation|links|s)?|breadcrumbs?|sidebar"
    r"|toolbar|shar(?:e|ing)|social|cookies?|consent|skip|jump|editsection|catlinks|printfooter|pagination|pager|toc"
    r"|login|sign-?(?:in|up)|newsletter|subscribe|advert\w*|ads?|promo|dropdown|noprint|related|tools|footer)(?![a-z])"
)
# The links that publishers set after each reference and figure.
_CONTROL = re.compile(
    r"(?:view|download|open|show|save|full[ -]size)(?: \w+){1,4}|google scholar|pubmed(?:/ncbi| central)?|cross ?ref"
    r"|web of science|medline|cas|ads|print(?: article)?|share|back to top|(?:free )?full text|powerpoint"
)
_OWN_MATTER = re.compile(r"(?<![a-z])(?:ref(?:erence)?s?|bibliography|(?:foot|end)?notes?|authors?|byline)(?![a-z])")


@dataclass(slots=True)
class _Contents:
    """What an element holds, in characters."""

    text: int = 0
    linked: int = 0
    prose: int = 0
    loose: int = 0  # outside links, and not yet part of a paragraph
    has_title: bool = False
    has_structure: bool = False  # a table of data, a figure or code


def remove_navigation(root: Node, title: str) -> int:
    """Take it out of the tree, and return how many characters it had."""
    contents = _measure(root, title)
    whole = contents[root]
    spine = _path_to_article(root, contents) if whole.prose else {root}
    removed = 0
    # With each element goes whether the page says that it is in the article.
    waiting = [(root, False)]
    is_site = any(_is_chrome(node, contents[node], whole, in_article=False) for node in contents)
    while waiting:
        parent, in_article = waiting.pop()
        kept: list[Node | str] = []
        leads_on = any(child in spine for child in parent.children if isinstance(child, Node))
        for child in parent.children:
            if isinstance(child, Node) and child.tag not in _UNREAD:
                held = contents[child]
                beside = is_site and leads_on and not in_article and _is_beside_the_point(child, held)
                is_foreign = beside or _is_chrome(child, held, whole, in_article)
                is_foreign |= is_site and child.tag == "a" and _is_control(child, contents[parent])
                if is_foreign and child not in spine and not held.has_title:
                    removed += held.text
                    kept.append(Node(child.tag))
                    continue
                waiting.append((child, in_article or _is_article(child)))
            kept.append(child)
        parent.children = kept
    return removed


def _is_article(node: Node) -> bool:
    return node.tag in ("article", "main") or node.get("role") in ("main", "article")


def _measure(root: Node, title: str) -> dict[Node, _Contents]:
    nodes = list(root.walk())
    headings = [node for node in nodes if node.tag in ("h1", "h2")][:200]
    wanted = _letters(title)
    lettered = ((node, _letters(node.opening(_LONGEST_TITLE))) for node in headings)
    named = [node for node, text in lettered if text and text in wanted and 2 * len(text) > len(wanted)]
    titles = set(named[:1] or [node for node in headings if node.tag == "h1" and not node.is_blank][:1])
    contents: dict[Node, _Contents] = {}
    for node in reversed(nodes):
        held = contents[node] = _Contents(
            has_title=node in titles, has_structure=node.tag in ("th", "figcaption", "pre")
        )
        for child in node.children if node.tag not in _UNREAD else ():
            if isinstance(child, str):
                # A character of CJK is worth about three letters, as its bytes are.
                length = len(" ".join(child.split()).encode(errors="replace"))
                held.text += length
                held.loose += length
                continue
            inner = contents[child]
            held.text += inner.text
            held.linked += inner.linked
            held.prose += inner.prose
            held.loose += inner.loose
            held.has_title |= inner.has_title
            held.has_structure |= inner.has_structure
        if (node.tag == "a" and "href" in node.attributes and held.text < 300) or node.tag in ("button", "label"):
            held.linked, held.loose = held.text, 0
        elif node.tag not in _INLINE:
            held.prose += held.loose if held.loose >= _SHORTEST_PROSE and held.loose > held.linked / 2 else 0
            held.loose = 0
    return contents


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text[:_LONGEST_TITLE].casefold()))


def _path_to_article(root: Node, contents: dict[Node, _Contents]) -> set[Node]:
    """The elements down to the smallest that holds the title and nearly all the running text."""
    whole = contents[root]
    path = [root]
    while True:
        inner = (child for child in path[-1].children if isinstance(child, Node))
        best = max(inner, key=lambda child: contents[child].prose, default=None)
        if best is None or contents[best].prose < _ARTICLES_SHARE * whole.prose:
            return set(path)
        if contents[best].has_title != whole.has_title or best.tag in ("p", "blockquote", "ul", "ol", "section"):
            return set(path)
        path.append(best)


def _is_beside_the_point(node: Node, held: _Contents) -> bool:
    """Whether something outside the article is the site's footer, or mostly links."""
    is_footer = node.get("role") == "contentinfo" or "footer" in f"{node.tag} {_names(node)}"
    if is_footer and held.linked:
        return not any(_OWN_MATTER.search(_names(inner)) for inner in node.walk())
    if held.prose or held.has_structure or _OWN_MATTER.search(_names(node)):
        return False
    return held.linked > 0.4 * held.text and node.tag not in ("p", "h1", "h2", "h3")


def _is_control(link: Node, around: _Contents) -> bool:
    stands_alone = around.text - around.linked < 4
    return stands_alone and _CONTROL.fullmatch(" ".join(link.opening(200).lower().split())) is not None


def _is_chrome(node: Node, held: _Contents, whole: _Contents, in_article: bool) -> bool:
    role = node.get("role")
    if node.tag in ("html", "body", "") or held.prose > 0.2 * whole.prose or held.text > 0.9 * whole.text:
        return False
    links = held.linked / max(held.text, 1)
    if node.tag == "button":
        return held.text < 40 and not any(map(str.isdigit, node.text)) and not in_article
    if node.tag == "nav" or role in _LANDMARKS:
        return not held.prose or links > 0.5
    names = _names(node)
    if _OWN_MATTER.search(names):
        return False
    if not in_article and (node.tag in ("header", "footer", "aside") or role in _SITE_FRAME):
        return links > 0.5 or (links > 0.2 and not held.prose)
    if node.tag == "form":
        return not held.prose and not held.has_structure
    if not _CHROME.search(names):
        return False
    return links > 0.6 or (links > 0.25 and not held.prose) or ("cookie" in names and held.linked > 0)


def _names(node: Node) -> str:
    """The element's classes and id. An id made from a heading's words says nothing of what the element is."""
    is_section = node.tag == "section" or "section" in node.kinds or node.tag in _INLINE or node.tag[1:].isdigit()
    return f"{node.get('class')} {'' if is_section else node.get('id')}".lower()
