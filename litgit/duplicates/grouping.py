"""`litgit duplicates`: the groups of sources that describe one work."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from litgit.bibliography.entry import EXPORTED
from litgit.corpus.catalog import ids_by_name, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.jsonfile import JsonError
from litgit.corpus.layout import record_path
from litgit.corpus.record import Record
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import Unreadable
from litgit.duplicates.blocking import NEIGHBOURS, Block, find_candidates
from litgit.duplicates.clustering import Cluster, Clustering, Pair
from litgit.duplicates.comparing import compare
from litgit.duplicates.explaining import citation, explain
from litgit.duplicates.profiles import Profile, profile_of
from litgit.duplicates.report import Certainty, DuplicateGroup, DuplicatesReport
from litgit.text.wording import some_of


def find_duplicates(corpus: Corpus) -> DuplicatesReport:
    """The groups among the living sources of the work tree. Nothing is changed."""
    tree, nesting = WorkTree(corpus), corpus.settings.limits.nesting
    catalog = load_catalog(tree, nesting)
    unchecked = [Unreadable(entry.id, entry.fault) for entry in living(catalog) if entry.fault]
    ids = [entry.id for entry in living(catalog) if not entry.fault]
    records = {}
    for source_id, content in zip(ids, tree.read_each([record_path(id_) for id_ in ids]), strict=True):
        try:
            if isinstance(content, OSError):
                raise content
            records[source_id] = Record.parse(content, nesting)
        except (OSError, JsonError):
            unchecked.append(Unreadable(source_id, "its source.json changed while it was read"))
    found = group_records(records, ids_by_name(catalog).get)
    return DuplicatesReport(found.groups, found.compared, found.cut, unchecked, found.citations)


def group_records(records: Mapping[str, Record], id_of: Callable[[str], str | None] = str) -> DuplicatesReport:
    """The groups among records, given by id. `id_of` gives the id that a name in `distinct_from` stands for."""
    profiles = [
        profile_of(id_, record, frozenset(filter(None, map(id_of, record.texts("distinct_from")))))
        for id_, record in sorted(records.items())
    ]
    candidates = find_candidates(profiles)
    clustering = Clustering(profiles, candidates.pairs)
    groups = [_group(profiles, [cluster], cluster.links, "certain") for cluster in clustering.certain()]
    groups += [_group(profiles, clusters, links, "possible") for clusters, links in clustering.possible()]
    # A crowd that proved to be all one work has nothing left to hide.
    cut = [block for block in candidates.cut if len(set(map(clustering.cluster_of, block.members))) > 1]
    return DuplicatesReport(
        sorted(groups, key=lambda group: (group.certainty, group.ids)),
        len(profiles),
        [_describe_cut(profiles, block) for block in cut],
        citations={id_: citation(records[id_]) for id_ in sorted({id_ for group in groups for id_ in group.ids})},
    )


def _group(
    profiles: Sequence[Profile], clusters: list[Cluster], links: Iterable[Pair], certainty: Certainty
) -> DuplicateGroup:
    members = sorted((profiles[index] for cluster in clusters for index in cluster.members), key=_worth_keeping)
    why = explain([compare(profiles[one], profiles[other]) for one, other in links], is_certain=certainty == "certain")
    return DuplicateGroup([member.id for member in members], certainty, why)


def _worth_keeping(profile: Profile) -> tuple[object, ...]:
    """A merge takes over what the kept record lacks, so what counts is whose key and wording should stand."""
    fields = profile.record.fields
    has_text = fields.get("fulltext") in ("yes", "local")
    filled = sum(bool(fields.get(key)) for key in EXPORTED)
    return (profile.is_preprint, profile.is_guessed, profile.is_from_document, not has_text, -filled, profile.id)


def _describe_cut(profiles: Sequence[Profile], block: Block) -> str:
    names = some_of([profiles[index].id for index in block.members])
    return (
        f"{len(block.members):,} records share {block.shared} ({names}). Each was compared with its "
        f"{2 * NEIGHBOURS} nearest by author and title, and with those that share something else"
    )
