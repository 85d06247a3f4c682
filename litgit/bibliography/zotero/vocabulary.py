"""Zotero's names for types, fields and roles."""

from litgit.bibliography.work_types import by_member

# BibLaTeX's type for each of Zotero's. Any other is `misc`.
ENTRY_TYPES = by_member(
    {
        "article": "journalArticle magazineArticle newspaperArticle",
        "inproceedings": "conferencePaper",
        "preprint": "preprint",
        "book": "book",
        "incollection": "bookSection",
        "inreference": "dictionaryEntry encyclopediaArticle",
        "thesis": "thesis",
        "report": "report",
        "standard": "standard",
        "unpublished": "manuscript presentation",
        "letter": "letter email",
        "online": "webpage blogPost forumPost",
        "dataset": "dataset",
        "software": "computerProgram",
        "patent": "patent",
        "artwork": "artwork",
        "audio": "audioRecording podcast radioBroadcast",
        "video": "film tvBroadcast videoRecording",
        "legislation": "bill statute",
        "jurisdiction": "case hearing",
    }
)

# Many types have a name of their own for a common field. An export does not carry this table, as the database does.
BASE_FIELDS = by_member(
    {
        "title": "caseName nameOfAct subject",
        "date": "dateDecided dateEnacted issueDate",
        "publicationTitle": "blogTitle bookTitle dictionaryTitle encyclopediaTitle forumTitle proceedingsTitle "
        "programTitle sessionTitle websiteTitle",
        "publisher": "company distributor institution label network repository studio university",
        "place": "repositoryLocation",
        "number": "archiveID billNumber docketNumber documentNumber episodeNumber identifier patentNumber "
        "publicLawNumber reportNumber",
        "volume": "codeVolume reporterVolume",
        "pages": "codePages firstPage",
        "type": "genre letterType manuscriptType mapType postType presentationType reportType thesisType websiteType",
        "medium": "artworkMedium audioFileType audioRecordingFormat format interviewMedium videoRecordingFormat",
        "authority": "court issuingAuthority legislativeBody organization",
        "status": "legalStatus",
    }
)

# The record's field, and Zotero's for it. Where an item has several, the first is taken and the others are kept aside.
RECORD_FIELDS = {
    "title": ("title",),
    "abstract": ("abstractNote",),
    "journal_short": ("journalAbbreviation",),
    "series": ("series", "seriesTitle"),
    "edition": ("edition",),
    "volume": ("volume",),
    "number": ("issue", "number", "seriesNumber"),
    "pages": ("pages",),
    "publisher": ("publisher",),
    "address": ("place",),
    "genre": ("type",),
    "doi": ("DOI",),
    "isbn": ("ISBN",),
    "issn": ("ISSN",),
    "pmid": ("PMID",),
    "pmcid": ("PMCID",),
    "url": ("url",),
    "language": ("language",),
}
IN_A_BOOK = ("bookSection", "conferencePaper", "dictionaryEntry", "encyclopediaArticle")

ROLES = {"author": "authors", "creator": "authors", "editor": "editors", "translator": "translators"}
# Who stands in the author's place, for the types that have no author.
MAIN_ROLES = by_member(
    {
        "artist": "artwork",
        "cartographer": "map",
        "contributor": "hearing",
        "director": "film radioBroadcast tvBroadcast videoRecording",
        "interviewee": "interview",
        "inventor": "patent",
        "performer": "audioRecording",
        "podcaster": "podcast",
        "presenter": "presentation",
        "programmer": "computerProgram",
        "sponsor": "bill",
    }
)
