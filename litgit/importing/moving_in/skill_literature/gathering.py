"""From the indexes and the files to a list of works, in which every entry and every text has one place."""

import posixpath
import re
from typing import Any

from litgit.errors import LitgitError
from litgit.importing.moving_in.skill_literature.folder import OldFolder, UnreadableError, is_original
from litgit.importing.moving_in.skill_literature.works import Mention, OldWork, id_of_path, line_range, words

INDEX = "index.json"
CHUNK_FILE = re.compile(r"(?:^|/)chunk_(\d{1,9})\.md$")
_PART_FILE = re.compile(r"(?:^|/)(?:section|sec|ch)\d+[^/]*$|_part\d+\.md$")
_NO_WORKS = "readme.md sources.md claude.md agents.md changelog.md license.md todo.md corpus-map.md".split()
_MEND_IT = "Nothing was imported. Mend or restore it, since it holds the old ids, and import the folder again."
_SHELVES = ("", "sources", "pdfs")  # folders that hold many works


class Gathering:
    def __init__(self, old: OldFolder) -> None:
        self.old = old
        self.works: list[OldWork] = []
        self.settings: dict[str, Any] = {}  # what stands beside `entries`
        self.failed: list[Mention] = []
        self._by_name: dict[str, OldWork] = {}
        self._by_file: dict[str, OldWork] = {}
        self._by_folder: dict[str, OldWork] = {}
        self._read_main_index()
        for work in list(self.works):
            self._find_parent(work)
        for folder in old.by_folder:
            self._read_metadata(folder)
            self._read_chapters(folder)
        for folder in old.by_folder:
            self._take_loose_files(folder)

    def _read_main_index(self) -> None:
        if INDEX not in self.old.files:
            return
        try:
            index = self.old.json(INDEX)
        except UnreadableError as error:
            raise LitgitError(f"{self.old.root / INDEX} {error}. {_MEND_IT}") from None
        if isinstance(index, dict) and "chapters" in index and "entries" not in index:
            return
        entries = index.get("entries") if isinstance(index, dict) else index
        if not isinstance(entries, list):
            raise LitgitError(f'{self.old.root / INDEX} has no list of "entries". {_MEND_IT}')
        self.settings = {key: value for key, value in index.items() if key != "entries"} if index != entries else {}
        sound = [entry for number, entry in enumerate(entries, 1) if self._is_sound(INDEX, number, entry)]
        # Of the entries for one file, that for all of it owns the text.
        for entry in sorted(sound, key=lambda entry: (line_range(entry) is not None, bool(entry.get("parent_doc")))):
            self._take_entry(entry)

    def _is_sound(self, path: str, number: int, entry: Any) -> bool:
        if isinstance(entry, dict) and any(words(entry.get(key)) for key in ("id", "doc_id", "path", "file", "title")):
            return True
        fault = "has no id, path or title" if isinstance(entry, dict) else "is not a JSON object"
        self.failed.append(Mention(path, f"entry {number}", fault))
        return False

    def _take_entry(self, entry: dict[str, Any]) -> None:
        said = entry.get("path") or entry.get("chunks_dir")
        found = self.old.find(said)
        name = words(entry.get("id")) or words(entry.get("doc_id"))
        name = name or id_of_path(found or self.old.portable(words(said)) or words(entry.get("title")))
        if not found and not entry.get("path") and (beside := self.old.find(name)) in self.old.by_folder:
            found = beside
        mention = Mention(INDEX, name)
        file = found if found in self.old.files and not is_original(found or "") else None
        twin = self._by_name.get(name)
        if twin and (not file or twin.file in (None, file)) and (file not in self._by_file or twin.file == file):
            mention.remark = "is listed more than once"
            twin.learn(entry, mention)
            self._place(twin, found)
        elif file and (owner := self._by_file.get(file)):
            mention.remark = f"names a section of that source, since both entries point at {file}"
            owner.stretches.append({**entry, "id": name})
            owner.mentions.append(mention)
            self._by_name.setdefault(name, owner)
        else:
            work = self._add(name, entry, mention)
            self._place(work, found)
            if not found and words(said):
                work.absent = self.old.why_absent(words(said))

    def _add(self, name: str, fields: dict[str, Any], mention: Mention) -> OldWork:
        work = OldWork(name, dict(fields), [mention])
        self.works.append(work)
        self._by_name.setdefault(name, work)
        return work

    def _place(self, work: OldWork, path: str | None) -> None:
        if path is None:
            return
        self.old.used.add(path)
        if path not in self.old.files:
            work.folder = path
            self._by_folder.setdefault(path, work)
        elif is_original(path):
            work.original = path
        else:
            work.file, work.absent, self._by_file[path] = path, None, work

    def _find_parent(self, work: OldWork) -> None:
        if not (name := words(work.fields.get("parent_doc"))) or name == work.name:
            return
        if name not in self._by_name:
            self._add(name, {}, Mention(INDEX, name, "is named as a parent, but had no entry of its own"))
        self._by_name[name].adopt(work)

    def _owner(self, folder: str) -> OldWork | None:
        """The work that a folder belongs to. Its name is often not the id."""
        if folder in self._by_folder or folder in _SHELVES:
            return self._by_folder.get(folder)
        inside = [self._by_file[path] for path in self.old.by_folder[folder] if path in self._by_file]
        heads = {work.parent if work.parent and work.parent not in inside else work for work in inside}
        heads = {work for work in heads if work.parent not in heads}
        if len(heads) == 1:
            return heads.pop()
        name = posixpath.basename(folder)
        return self._by_name.get(name) or self._by_name.get(id_of_path(name)) or self._by_file.get(f"{folder}.md")

    def _claim(self, folder: str, owner: OldWork | None, fields: dict[str, Any], path: str | None) -> OldWork:
        name = words(posixpath.basename(folder) or self.old.root.name)
        if owner is None:
            given = words(fields.get("doc_id")) or name
            owner = self._add(given, fields, Mention(path or folder, given, None if path else "was in no index"))
        elif path:
            owner.learn(fields, Mention(path, name))
        owner.aliases.append(name)
        if owner.folder is None:
            owner.folder = folder
        self._by_folder.setdefault(folder, owner)
        return owner

    def _object(self, path: str, key: str) -> dict[str, Any] | None:
        if path not in self.old.files:
            return None
        try:
            value = self.old.json(path)
        except UnreadableError as error:
            self.failed.append(Mention(path, None, str(error)))
            return None
        if isinstance(value, dict) and key in value:
            return value
        if path != INDEX:
            self.old.leave(path, "the file", f'has no "{key}", so it describes no work')
        return None

    def _read_metadata(self, folder: str) -> None:
        if fields := self._object(path := posixpath.join(folder, "metadata.json"), "doc_id"):
            self._claim(folder, self._by_name.get(words(fields["doc_id"])) or self._owner(folder), fields, path)

    def _read_chapters(self, folder: str) -> None:
        if not (index := self._object(path := posixpath.join(folder, INDEX), "chapters")):
            return
        chapters = index.pop("chapters") if isinstance(index["chapters"], list) else []
        if kind := next((key for key in ("book", "paper") if words(index.get(key))), None):
            index = {"title": index.pop(kind), "doc_type": kind, **index}
        owner = self._owner(folder)
        # An entry for one chapter is not the entry for the book.
        files = {self.old.find(one.get("file"), folder) for one in chapters if isinstance(one, dict)}
        is_chapter = owner and owner.file and owner.file in files and len(chapters) > 1 and not owner.children
        owner = self._claim(folder, None if is_chapter else owner, index, path)
        for number, chapter in enumerate(chapters, 1):
            if self._is_sound(path, number, chapter):
                self._take_chapter(owner, folder, chapter, Mention(path, words(chapter.get("id")) or f"{number}"))

    def _take_chapter(self, owner: OldWork, folder: str, chapter: dict[str, Any], mention: Mention) -> None:
        said = words(chapter.get("file"))
        found = self.old.find(chapter.get("file"), folder)
        found = found if found in self.old.files else None
        name = f"{owner.name}_{mention.key}"
        fields = {"chapter_id" if key == "id" else key: value for key, value in chapter.items()}
        namesake = self._by_name.get(name)
        if work := self._by_file.get(found or "") or (namesake if namesake and not namesake.file else None):
            work.learn(fields, mention)
        else:
            kind = "chapter" if owner.fields.get("doc_type") == "book" else "section"
            work = self._add(name, {"doc_type": kind, **fields}, mention)
            work.absent = self.old.why_absent(posixpath.join(folder, said)) if said else None
        self._place(work, found)
        work.aliases += [name, f"{words(posixpath.basename(folder)) or owner.name}_{mention.key}"]
        work.aliases += [id_of_path(found)] if found and folder else []
        owner.adopt(work)

    def _take_loose_files(self, folder: str) -> None:
        paths = [path for path in self.old.by_folder[folder] if path.lower().endswith(".md")]
        paths = [path for path in paths if path not in self.old.used and not posixpath.basename(path).startswith(".")]
        chunks = [path for path in paths if CHUNK_FILE.search(path)]
        loose = [path for path in paths if path not in chunks and posixpath.basename(path).lower() not in _NO_WORKS]
        owner = self._owner(folder)
        has_parts = folder not in _SHELVES and sum(bool(_PART_FILE.search(path)) for path in loose) > 1
        if owner or chunks or has_parts:
            owner = self._claim(folder, owner, {}, None)
            owner.chunk_folders += [folder] if chunks else []
        if owner and len(loose) == 1 and not (owner.file or owner.children or owner.absent):
            self._place(owner, loose.pop())
        for path in loose:
            work = self._add(id_of_path(path), {}, Mention(path, None, "was in no index"))
            self._place(work, path)
            whole = self._by_file.get(re.sub(r"_part\d+\.md$", ".md", path)) if _PART_FILE.search(path) else None
            if parent := owner or whole:
                parent.adopt(work)
