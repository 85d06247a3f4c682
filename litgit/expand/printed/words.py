"""The words by which the parts of a reference are known. None is a term of one field's subject matter."""

import re

from litgit.text.sentences import word_set

YEAR = r"(?:1[5-9]|20)\d\d"
MONTH = (
    r"(?:Jan(?:uary?|vier)?|Feb(?:ruary?)?|Mar(?:ch|s)?|März|Apr(?:il)?|Ma[yi]|Jun[ei]?|Jul[yi]?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|O[ck]t(?:ober)?|Nov(?:ember)?|De[cz](?:ember)?|Spring|Summer|Fall|Autumn|Winter)\b\.?"
)
EDITORS = r"(?:[Ee]ds?|[EeÉé]dit(?:ors?|eurs?)|[Éé]ds?|Hrsg|Hgg?|dir|coord|orgs?|red|επιμ|ред)\b\.?"
# Beginning with a set of characters lets the search skip ahead.
ANY_YEAR = re.compile(r"[12](?<!\d\d)(?:(?<=1)[5-9]|(?<=2)0)\d\d(?!\d)")

# In lower case, as they stand before a full stop in the names of journals.
ABBREVIATIONS = word_set(
    "abh acad acc adv akad am amer anal angew ann annu appl arch artif assoc astron astrophys at behav ber biochem "
    "biol biophys biotechnol br brit bull can catal chem chim class clin cogn comb comm commun comp compt "
    "comput condens "
    "conf cosmol crystallogr curr dev differ dtsch dyn ecol econ ed educ electrochem electron eng engl environ "
    "eur evol exp "
    "fiz funct gen genet geol geom geophys ges graph grav hist immunol ind inf inform inorg inst instrum int intell "
    "intern jpn lett mach mag magn mater math meas mech med mem microbiol mod mol mon nat natl neurosci not nucl "
    "numer oper opt org pharm pharmacol phil philos phys physiol polym proc prog psychol publ quant rec relativ rend "
    "rep res rev roy sci semicond ser sitzungsber soc softw sov spectrosc stat statist struct suppl surf surv symp "
    "syst tech technol teor theor trans univ verh vis wiss zeitschr zh zs ztschr"
)
# The small words that a journal's name may have in lower case.
JOINERS = word_set("of the and in on for de des du la le der die für und et di del della y e d f u zur an & l")
# No person is called so: a sentence, a title or a venue begins here.
NOT_NAMES = word_set(
    "the this these that those there their then thus a in on of for from with by at as if it its we our when where "
    "while what which why how however although since see also and but not all some each both using towards toward "
    "figure fig table section chapter appendix theorem lemma proof example exercise equation step note page vol "
    "volume part proceedings proc journal conference symposium workshop transactions press review letters annals "
    "introduction theory analysis methods systems principles handbook foundations elements lectures advances "
    "available retrieved accessed received accepted published submitted edited translated reprinted copyright "
    "technical report thesis dissertation science sciences research studies history algebra mathematics programming "
    "learning design data models networks algorithms processing structures engineering edition publishers "
    "publishing publications books verlag isbn issn doi pmid url ibid ibidem idem january february september "
    "october november december eds editor editors dans στο"
)
ORGANISATIONS = word_set(
    "academy administration agency association authority bank board bureau center centers centre collaboration "
    "commission committee company consortium corporation council department federation force forum foundation fund "
    "government group inc initiative institut institute institutes international investigators laboratory ltd "
    "ministry national "
    "nations network office organisation organization programme project service services society statistics survey "
    "team union university"
)
# After a town, these are no one's initials.
STATES = word_set("CA CO CT DC FL GA IL IN MA MD MI MN NC NH NJ NM NY OH OR PA RI TX UK USA VA WA WI")

_WORD_ENDING = re.compile(r"(?:[aeiouy]|(?<!phy)s|ing|[io]on|ment|[ae]nt|[ct]al|ism|ed|er|or|ure|ic|ck|rk|th|ht|ow)$")


def may_be_abbreviation(word: str) -> bool:
    """Whether the word, before a full stop, is a known abbreviation or ends as whole words seldom do."""
    return word.lower() in ABBREVIATIONS or len(word) == 1 or (word.istitle() and not _WORD_ENDING.search(word))
