"""What the parts and chapters of a book are called, as pieces of case-blind patterns."""

PART_WORDS = "part|book|volume|teil|buch|partie|livre|parte|libro|livro|deel|boek|część|část|díl|часть|книга|μέρος|rész"
CHAPTER_WORDS = (
    "chapter|appendix|lecture|kapitel|anhang|chapitre|annexe|cap[ií]t[uo]lo|capitolul|capítol|apéndice|appendice"
    "|hoofdstuk|kapittel|rozdział|kapitola|poglavlje|fejezet|luku|bölüm|глава|розділ|κεφάλαιο|บทที่"
)

_WORDED = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen|twenty|thirty|forty|fifty|(?:the )?(?:first|second|third|fourth|fifth|last)|premi[eè]re?"
    "|prim[oa]|primer[oa]|primeir[oa]|eins|zwei|drei"
)
NUMBER = rf"(?:\d{{1,3}}|(?-i:[IVXLC]{{1,8}}|[A-Z])|{_WORDED})\b"

# In Chinese, Japanese and Korean the kind follows the number, as in 第三章.
CJK_NUMBER = r"[第제] ?[\d一二三四五六七八九十百千零〇两兩]{1,7} ?"
CJK_PART, CJK_CHAPTER, CJK_SECTION = "[部篇編编卷巻부편]", "[章回장]", "[节節절]"
