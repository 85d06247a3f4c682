"""A book's settings, read as data. Nothing in them is run."""

import ast
import re
import warnings
from typing import Any

from litgit.books.files import BookFiles, UnreadableError, too_deep
from litgit.books.model import BookError
from litgit.text.cleaning import clean_line

_LONGEST_VALUE = 2000


def read_yaml(files: BookFiles, path: str) -> Any:
    """Strings, lists and maps, whatever the tags say: `!!python/name:` and `!ENV` build and look up nothing."""
    import yaml

    class Loader(yaml.BaseLoader):
        pass

    def default_of(loader: Loader, node: yaml.Node) -> Any:
        has_default = isinstance(node, yaml.SequenceNode) and len(node.value) > 1
        return loader.construct_object(node.value[-1]) if has_default else ""

    Loader.add_constructor("!ENV", default_of)
    try:
        return yaml.load(files.require(path), Loader)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        place = f"{path}:{mark.line + 1}" if mark else path
        raise BookError(f"{place} is not valid YAML: {problem or 'it holds a control character'}") from None
    except RecursionError:
        raise too_deep(path, files.limits) from None


def optional_yaml(files: BookFiles, path: str) -> dict[str, Any]:
    """Of a file that has no say in the order."""
    try:
        return as_map(read_yaml(files, path)) if files.has(path) else {}
    except BookError as error:
        files.warn(f"{error}, so the title and authors were not read from it")
        return {}


def read_assignments(files: BookFiles, path: str) -> dict[str, Any]:
    """What a Python file assigns at its top level. A value that only running it would give is None."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(files.read(path))
    except (UnreadableError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = str(error) if isinstance(error, UnreadableError) else "is not valid Python 3"
        files.warn(f"{path} {cause}, so Sphinx's defaults were assumed")
        return {}
    values: dict[str, Any] = {}
    for statement in module.body:
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            value = _value(statement.value, values)
            values |= {target.id: value for target in targets if isinstance(target, ast.Name)}
    return values


def _value(node: ast.expr | None, known: dict[str, Any], depth: int = 0) -> Any:
    def of(inner: ast.expr | None) -> Any:
        return _value(inner, known, depth + 1) if depth < 50 else None

    match node:
        case ast.Constant(value=str() as text):
            return text
        case ast.Name(id=name):
            return known.get(name)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [of(item) for item in items]
        case ast.Dict(keys=keys, values=items):
            return {key: of(item) for key, item in zip(map(of, keys), items, strict=True) if isinstance(key, str)}
        case ast.FormattedValue(value=inner):
            return of(inner)
        case ast.JoinedStr(values=parts):
            return _concatenated([of(part) for part in parts])
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _concatenated([of(left), of(right)])
    return None


def _concatenated(parts: list[Any]) -> str | None:
    is_known = all(isinstance(part, str) for part in parts) and sum(map(len, parts)) <= _LONGEST_VALUE
    return "".join(parts) if is_known else None


def as_map(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def as_text(value: Any) -> str | None:
    text = clean_line(value[:_LONGEST_VALUE]) if isinstance(value, str) else ""
    return None if text in ("", "null", "~") else text


def authors_of(value: Any) -> list[str]:
    from litgit.convert.identity.people import stated_authors
    from litgit.text.names import looks_joined

    def name_of(person: Any) -> str | None:
        name = as_map(person).get("name", person)
        parts = [as_text(as_map(name).get(key)) for key in ("family", "given")]
        return as_text(name) or ", ".join(filter(None, parts))

    names = (re.sub(r"\s*<[^<>]*>", "", name) for name in map(name_of, as_list(value)[:500]) if name)
    return [f"{{{name}}}" if looks_joined(name) else name for name in stated_authors(names)]


def year_of(notice: Any) -> int | None:
    """The last year of a date or a copyright notice."""
    years = re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", as_text(notice) or "")
    return max(map(int, years), default=None)
