"""Replies in XML. No entity is expanded and no other file is read."""

from dataclasses import replace

from lxml import etree

from litgit.services.failures import BadReplyError
from litgit.services.replies.reply import Reply
from litgit.services.replies.values import require_known_route

Element = etree._Element
_DEEPEST = 256  # that libxml2 reads, whatever the limit


def root_in(reply: Reply, name: str) -> Element:
    require_known_route(reply)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)
    try:
        root = etree.fromstring(reply.body.lstrip(), parser)
    except (etree.XMLSyntaxError, ValueError) as error:
        if "Excessive depth" in str(error):
            raise replace(reply, nesting=min(reply.nesting, _DEEPEST)).too_deep() from None
        raise BadReplyError("is not well-formed XML") from None
    if reply.nesting < _DEEPEST and root.xpath("/*" * (reply.nesting + 1)):
        raise reply.too_deep()
    if str(root.tag).rpartition("}")[2] != name:
        raise BadReplyError(f"is not the <{name}> that was promised")
    if root.getroottree().docinfo.doctype:
        raise BadReplyError("declares a document type, which is not read")
    return root


def text_at(element: Element, name: str) -> str:
    """Of the first child of that name, in any namespace."""
    child = element.find(f"{{*}}{name}")
    return "" if child is None else "".join(child.itertext())
