"""Stand-ins for the clients, with which what is made of their answers is tested apart from HTTP."""

from dataclasses import replace

from litgit.services.failures import UnavailableError
from litgit.services.work import Work


class Shelf:
    """One service. `failing` names the calls that cannot be answered, and `calls` holds those that were made."""

    def __init__(self, name):
        self.name, self.by_key, self.hits, self.failing, self.calls = name, {}, [], set(), []

    def add(self, *keys, **fields):
        tracked = {"is_retracted": False} if self.name == "openalex" else {}
        work = Work(**{"service": self.name, "authors": ("Holm, Karin",), "year": 1998, **tracked, **fields})
        self.by_key |= dict.fromkeys(filter(None, (*keys, work.doi, work.openalex, work.pmid, work.arxiv)), work)
        self.hits.append(work)

    def change(self, key, **fields):
        self.by_key[key] = replace(self.by_key[key], **fields)

    def work(self, doi=None, *, openalex=None, pmid=None, max_age=None):
        self._called("work")
        return self.by_key.get(doi or openalex or pmid)

    def works(self, keys, *, max_age=None):
        self._called("works")
        return {key: self.by_key[key] for key in keys if key in self.by_key}

    def search_title(self, title):
        self._called("search")
        wanted = set(title.lower().replace(":", "").split())
        return [hit for hit in self.hits if wanted <= set(hit.title.lower().replace(":", "").split())]

    def search(self, text):
        self._called("search")
        return self.hits

    def search_cost(self, title):
        return 10

    def tell_cost(self, credits):
        self.calls.append(credits)

    works_by_doi = works

    def _called(self, call):
        self.calls.append(call)
        if call in self.failing:
            raise UnavailableError(self.name, "throttled", f"{self.name} is throttling")


class Shelves:
    def __init__(self):
        self.openalex, self.crossref, self.arxiv = Shelf("openalex"), Shelf("crossref"), Shelf("arxiv")
        self.semantic_scholar = Shelf("semantic-scholar")
