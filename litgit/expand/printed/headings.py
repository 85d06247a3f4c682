"""The headings over reference lists and notes."""

import re

from litgit.text.folding import fold

_LISTS = frozenset(
    fold(heading).replace(" ", "")
    for heading in (
        "references; reference; reference list; list of references; references cited; cited references; bibliography; "
        "references and notes; notes and references; references and further reading; literature; literature cited; "
        "cited literature; literature references; works cited; works consulted; sources; primary sources; "
        "secondary sources; secondary literature; further reading; suggested reading; recommended reading; "
        "reading list; citations; bibliographical references; bibliographic references; Literatur; "
        "Literaturverzeichnis; Literaturangaben; Literaturhinweise; Schrifttum; Quellen; Quellenverzeichnis; "
        "Quellen und Literatur; Sekundärliteratur; Bibliographie; Bibliografie; Références; "
        "Références bibliographiques; Ouvrages cités; Referencias; Referencias bibliográficas; Bibliografía; "
        "Obras citadas; Literatura citada; Referências bibliográficas; Riferimenti; Riferimenti bibliografici; "
        "Literatuur; Literatuurlijst; Referenties; Referenser; Referencer; Referanser; Litteratur; "
        "Litteraturförteckning; Lähteet; Kirjallisuus; Literatura; Piśmiennictwo; Použitá literatura; "
        "Seznam literatury; Irodalom; Irodalomjegyzék; Hivatkozások; Kaynakça; Kaynaklar; Daftar Pustaka; "
        "Tài liệu tham khảo; Литература; Список литературы; Библиография; Список использованной литературы; "
        "Література; Список літератури; Βιβλιογραφία; Αναφορές; Βιβλιογραφικές αναφορές; 参考文献; 參考文獻; 引用文献; "
        "文献; 참고문헌; المراجع; منابع; ביבליוגרפיה"
    ).split("; ")
)
_QUALIFIERS = frozenset("selected select supplementary supplemental additional general main annotated methods".split())
_NUMBERING = re.compile(r"^(?:(?:Chapter|Appendix) \w{1,4}[.:]? |(?:[\dIVX]{1,4}|[A-Z](?=\.))(?:\.\d{1,2}){0,3}[.)]? )")
_RUN_IN = re.compile(
    r"[#* ]{0,8}(?:References|REFERENCES|Bibliography|BIBLIOGRAPHY|参考文献)[*:：. ]{1,5}(?=\[1\]|1\. |¹)"
)


def is_list_heading(line: str) -> bool:
    if len(line) > 70 or "\t" in line.strip():
        return False
    title = _NUMBERING.sub("", line.strip("#*_=: \t"))
    if not title or (title[0].islower() and not line.startswith("#")) or title[-1].isdigit():
        return False
    words = fold(title).split()
    if words and words[0] in _QUALIFIERS:
        del words[0]
    if words in (["citations"], ["sources"], ["reference"]) and not line.startswith(("#", "*")):
        return False  # as often a column's name, or a count's on a cover sheet
    # A heading in two languages has both.
    return "".join(words) in _LISTS or (len(words) == 2 and words[0] != words[1] and _LISTS.issuperset(words))


def after_run_in_heading(line: str) -> str | None:
    """What follows the heading, where the first entry shares its line."""
    found = _RUN_IN.match(line)
    return line[found.end() :] if found else None
