"""`litgit expand resolve`: find out which work each source is, and write that into `index/SEEDS.tsv`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from litgit.corpus.catalog import Catalog, ids_by_name, living, load_catalog
from litgit.corpus.corpus import Corpus
from litgit.corpus.layout import SEEDS
from litgit.corpus.snapshot import WorkTree
from litgit.corpus.sources import named_sources, read_record
from litgit.corpus.writes.outcome import Notify, Outcome, ignore
from litgit.errors import LitgitError
from litgit.expand.saving import Draft, save
from litgit.expand.seeds.rows import is_borne_out, is_due, is_offered, left_pending, with_answer, with_hub
from litgit.expand.seeds.table import COLUMNS, Seed, SeedTable, read_seed_table, seed_of
from litgit.expand.tables import Row, dump_table, is_yes
from litgit.fetching.agreeing import disagreement
from litgit.fetching.description import Description
from litgit.fetching.identifying import Identified, by_description, by_identifiers, dois_to_try, label, title_queries
from litgit.fetching.openalex_batches import batch_credits, works_at_openalex
from litgit.importing.batches import Progress
from litgit.knowledge.traditions import traditions_of
from litgit.services.failures import UnavailableError
from litgit.services.hub import Services
from litgit.text.wording import counted, some_of

_Answer = Identified | UnavailableError


@dataclass
class ResolveReport:
    seeds: list[Seed] = field(default_factory=list)  # the whole table
    asked: list[str] = field(default_factory=list)  # the sources that were due
    pending: list[str] = field(default_factory=list)
    unavailable: list[UnavailableError] = field(default_factory=list)
    credits: int = 0  # OpenAlex's, at most, if each identifier finds its work
    most_credits: int = 0  # if none does
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def counts(self) -> dict[str, int]:
        return dict(Counter("pinned" if seed.pin else seed.match for seed in self.seeds).most_common())


class Survey:
    """The sources and their rows, as they are now."""

    def __init__(self, corpus: Corpus) -> None:
        tree = WorkTree(corpus)
        self.catalog: Catalog = load_catalog(tree, corpus.settings.limits.nesting)
        self.seeds: SeedTable = read_seed_table(corpus, self.catalog)
        readable = (entry for entry in living(self.catalog) if not entry.fault)
        self.descriptions = {entry.id: Description.of(read_record(tree, entry)) for entry in readable}

    def row(self, source: str) -> Row:
        return self.seeds.rows.get(source, {})

    @property
    def due(self) -> list[str]:
        return [source for source, description in self.descriptions.items() if is_due(self.row(source), description)]


def resolve_seeds(
    corpus: Corpus,
    services: Services,
    names: Sequence[str] = (),
    *,
    refresh: bool = False,
    commit: bool = True,
    dry_run: bool = False,
    notify: Notify = ignore,
    progress: Progress | None = None,
) -> ResolveReport:
    """Of the sources named; or else of those that are new, corrected or pending, and with `refresh` of all."""
    survey = Survey(corpus)
    _strays_to_drop(survey)
    named = sorted(source.id for source in named_sources(corpus, names))
    chosen = named or (list(survey.descriptions) if refresh else survey.due)
    due = {source: survey.descriptions[source] for source in chosen if not is_yes(survey.row(source).get("pin"))}
    report = ResolveReport(asked=list(due))
    report.credits, report.most_credits = _cost(services, list(due.values()))
    if dry_run:
        report.seeds = [seed_of(source, row) for source, row in sorted(survey.seeds.rows.items())]
        return report
    offered = {source: seed_of(source, survey.row(source)) for source in due if is_offered(survey.row(source))}
    answers = _ask(services, due, offered, report.credits, progress)
    report.unavailable = [answer for answer in answers.values() if isinstance(answer, UnavailableError)]
    warnings = [f"{source} is pinned, so it was left alone." for source in named if source not in due]

    def draft() -> Draft:
        now = Survey(corpus)
        rows = _rows(corpus, now, {s: answer for s, answer in answers.items() if now.descriptions.get(s) == due[s]})
        report.seeds = [seed_of(source, row) for source, row in rows.items()]
        failed = {source for source, answer in answers.items() if isinstance(answer, UnavailableError)}
        report.pending = [s.id for s in report.seeds if s.id in failed or (s.is_pending and not named)]
        warnings.extend(_warnings(now, report.seeds, answers))
        identified = sum(seed.is_identified for seed in report.seeds)
        tally = "".join(f"\n- {match}: {count}" for match, count in report.counts.items())
        message = f"expand: resolve {identified} of {counted(len(rows), 'source')}\n{tally}"
        if not rows and not WorkTree(corpus).stamp(SEEDS):
            return message, {}
        return message, {SEEDS: dump_table(COLUMNS, rows.values(), now.seeds.table)}

    report.outcome = save(corpus, draft, commit=commit, notify=notify)
    report.outcome.warnings += warnings
    return report


def _cost(services: Services, due: Sequence[Description]) -> tuple[int, int]:
    batches = batch_credits([doi for description in due for doi in dois_to_try(description)])
    nameless = [one for one in due if not (one.doi or one.arxiv or one.pmid)]
    return batches + _search_credits(services, nameless), batches + _search_credits(services, due)


def _search_credits(services: Services, descriptions: Sequence[Description]) -> int:
    return sum(services.openalex.search_cost(query) for one in descriptions for _, query in title_queries(one))


def _ask(
    services: Services,
    due: Mapping[str, Description],
    offered: Mapping[str, Seed],
    credits: int,
    progress: Progress | None,
) -> dict[str, _Answer]:
    """All that is free comes first, so that it is had even if the day's allowance runs out."""
    if credits:
        services.openalex.tell_cost(credits)
    known = works_at_openalex(services, [doi for description in due.values() for doi in dois_to_try(description)])
    answers: dict[str, _Answer] = {}
    unsettled: dict[str, Identified] = {}

    def settle(source: str, answer: _Answer) -> None:
        answers[source] = answer
        if progress:
            progress(len(answers), len(due))

    for source, description in due.items():
        try:
            found = by_identifiers(services, description, known)
            if not found.is_settled and source in offered:
                found = _by_offer(services, description, offered[source], found)
        except UnavailableError as error:
            settle(source, error)
            continue
        if found.is_settled:
            settle(source, found)
        else:
            unsettled[source] = found
    if (searches := _search_credits(services, [due[source] for source in unsettled])) > credits:
        services.openalex.tell_cost(searches)
    for source, found in unsettled.items():
        try:
            settle(source, by_description(services, due[source], found))
        except UnavailableError as error:
            settle(source, error)
    return dict(sorted(answers.items()))


def _by_offer(services: Services, description: Description, seed: Seed, found: Identified) -> Identified:
    """An id that a person or another tool wrote, without a pin, saves a search if its work agrees."""
    work = services.openalex.work(openalex=seed.openalex) if seed.openalex else None
    if work is None:
        return found
    if reason := disagreement(description, work, by_identifier=True):
        return replace(found, rejected=(*found.rejected, f"the row had {label(work)}, without a pin: {reason}"))
    return replace(found, work=work, match="title")


def _rows(corpus: Corpus, survey: Survey, answers: Mapping[str, _Answer]) -> dict[str, Row]:
    traditions, rows = traditions_of(corpus), dict[str, Row]()
    for entry in living(survey.catalog):
        before, description, answer = survey.row(entry.id), survey.descriptions.get(entry.id), answers.get(entry.id)
        names = {"slug": entry.id} | ({"id": entry.id} if "id" in survey.seeds.table.columns else {})
        if description is None or is_yes(before.get("pin")):
            rows |= {entry.id: before | names} if before else {}
            continue
        row = before
        if isinstance(answer, Identified):
            row = with_answer(before, description, answer)
        elif (answer or is_due(before, description)) and not is_borne_out(before, description):
            reason = answer.reason if answer else "it has not been asked about yet"
            row = left_pending(before, description, reason)
        row = row | names | {"bibkey": entry.bib_key or "-", "tradition": traditions[entry.id].name, "pin": "n"}
        rows[entry.id] = with_hub(row, before, corpus.settings.expand)
    return rows


def _strays_to_drop(survey: Survey) -> list[str]:
    """The names of rows that lead to no source. One that a person has written in may only be mistyped."""
    known = ids_by_name(survey.catalog)
    for line, name, row in survey.seeds.strays:
        if name not in known and (is_yes(row.get("pin")) or not row.keys() <= {"id", *COLUMNS}):
            raise LitgitError(
                f"{SEEDS}:{line}: {name[:80]!r} is no source's id or key, and the row holds a pin or cells of yours. "
                "Correct the name, or take the row out."
            )
    return [name or f"line {line}" for line, name, _ in survey.seeds.strays]


def _warnings(survey: Survey, seeds: Sequence[Seed], answers: Mapping[str, _Answer]) -> list[str]:
    warnings = [f"{entry.id} was left out: {entry.fault}" for entry in living(survey.catalog) if entry.fault]
    if dropped := _strays_to_drop(survey):
        warnings.append(f"Dropped {counted(len(dropped), 'row')} of what is no source now: {some_of(dropped)}")
    if wrong := [source for source, answer in answers.items() if isinstance(answer, Identified) and answer.wrong]:
        warnings.append(f"An identifier seems to be another work's in {some_of(wrong, 8)}. No record was changed.")
    holders: dict[str, list[str]] = {}
    for seed in seeds:
        if seed.is_identified and seed.openalex:
            holders.setdefault(seed.openalex, []).append(seed.id)
    for work, sources in holders.items():
        if len(sources) > 1:
            warnings.append(f"{some_of(sources)} are one work at OpenAlex ({work}). See `litgit merge`.")
    return warnings
