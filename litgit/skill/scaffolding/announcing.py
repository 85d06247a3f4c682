"""The edits that make a new reference known: in the master, and wherever else its fellows are listed."""

import posixpath
import re
from typing import NamedTuple

from litgit.libraries.layout import MASTER, TOPIC_INDEX
from litgit.libraries.manifest import BookEntry
from litgit.libraries.master import Master
from litgit.skill.markdown.escaping import as_text
from litgit.skill.markdown.fitting import fit_master, left_to_cut
from litgit.skill.markdown.linking import names_file, with_link
from litgit.skill.markdown.master import with_book, with_count, with_scope
from litgit.skill.markdown.templates import scope_addition, trigger_template
from litgit.skill.naming import main_title
from litgit.skill.scaffolding.house_style import HouseStyle, listed
from litgit.text.wording import some_of

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()


class Announcement(NamedTuple):
    files: dict[str, str]  # by path from the project, in the order in which to write them
    warnings: list[str]


def announce(house: HouseStyle, entry: BookEntry, *, is_foreign: bool) -> Announcement:
    library, master_path = house.library, house.library.in_root(MASTER)
    files: dict[str, str] = {}
    warnings: list[str] = []
    if (master := library.read(master_path)) is not None:
        if is_foreign:
            files[master_path] = _in_foreign_master(house, entry, master)
        else:
            fitted, warnings = _in_own_master(house, entry, master)
            files |= {library.in_root(path): text for path, text in reversed(fitted.items())}
        warnings += _old_counts(files[master_path], len(house.fellows))
    # No drafting reaches a README, so it gets what is known and no marks.
    plain = trigger_template(entry)._replace(task=f"What *{as_text(main_title(entry.title))}* covers", contribution="")
    for path in house.listings():
        text = library.read(path) or ""
        if (longer := listed(house, path, text, plain)) != text or names_file(text, entry.reference):
            files[path] = longer
    if master is not None and not names_file(files[master_path], entry.reference):
        warnings.append(f"{MASTER} has no table or list of the other files, so link {entry.reference} there yourself")
    elif not files:
        warnings.append(f"no README lists the other files, so nothing links to {entry.reference} yet")
    return Announcement(files, warnings)


def _in_own_master(house: HouseStyle, entry: BookEntry, master: str) -> tuple[dict[str, str], list[str]]:
    text = with_book(master, trigger_template(entry), scope_addition(entry), len(house.fellows) + 1)
    index = house.library.read(house.library.in_root(TOPIC_INDEX))
    # The oldest layout has no references/ for an index to move to.
    fitted = fit_master(text, index, keep_core=True) if house.folder else {MASTER: text}
    warnings = []
    if fitted.get(TOPIC_INDEX) != index and house.folder:
        warnings.append(f"the topic index has moved to {TOPIC_INDEX}")
    if any(line.startswith("|") for line in {*text.split("\n")} - {*fitted[MASTER].split("\n")}):
        warnings.append(f"some triggers were shortened to keep {MASTER} under its cap. Every link is kept")
    return fitted, [*warnings, *filter(None, [left_to_cut(fitted[MASTER])])]


def _in_foreign_master(house: HouseStyle, entry: BookEntry, text: str) -> str:
    """It gains no section or line of facts that it did not have."""
    if names_file(text, entry.reference):
        return text
    master, names = Master(text), set(map(posixpath.basename, house.fellows))
    everywhere = range(len(master.lines))
    for lines in (range(master.router.start, master.router.end), everywhere) if master.router else (everywhere,):
        if linked := with_link(master, trigger_template(entry), lines, lambda path: posixpath.basename(path) in names):
            linked = with_scope(linked, scope_addition(entry)) or linked
            return with_count(linked, None) or linked
    return text


def _old_counts(master: str, earlier: int) -> list[str]:
    """Prose may count something else, so it is pointed to and left alone. One file may be a synthesis, not a book."""
    counts = [count for count in (earlier, earlier - 1) if count > 1]
    words = [*map(str, counts), *(_NUMBERS[count] for count in counts if count < len(_NUMBERS))]
    said = re.compile(rf"\b(?:{'|'.join(words)}) (?:\w+ ){{0,2}}(?:books|sources|references|modules)\b", re.IGNORECASE)
    found = ((number, said.search(line)) for number, line in enumerate(master.split("\n"), 1))
    places = [f"{one[0]!r} on line {number}" for number, one in found if one and words]
    return [f"{MASTER} still says {some_of(places)}. Mend that if it counts the books"] if places else []
