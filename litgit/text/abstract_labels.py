"""The words that label an abstract and a list of keywords, as patterns."""

ABSTRACT_WORDS = (
    r"a ?b ?s ?t ?r ?a ?c ?t|(?:executive )?summary|synopsis|zusammenfassung|kurzfassung|résumé|resumen|resumo"
    r"|riassunto"
    r"|sommario|samenvatting|streszczenie|abstrakt|sammanfattning|özet|аннотация|резюме|анотація|περ[ίι]ληψη"
    r"|摘 ?要|概 ?要|要 ?旨|あらまし|抄 ?録|초 ?록|요 ?약"
)
KEYWORD_WORDS = (
    r"(?:additional )?k ?e ?y[ -]?w ?o ?r ?d ?s?(?: and phrases)?|index terms|schlüsselwörter|schlagwörter"
    r"|mots[ -]cl[ée]f?s|palabras[ -]claves?|palavras[ -]chaves?|parole chiave|trefwoorden|słowa kluczowe"
    r"|klíčová slova|nyckelord|anahtar kelimeler|ключевые слова|ключові слова|λέξεις[ -]{1,3}κλειδιά"
    r"|关 ?键 ?词|關 ?鍵 ?[詞字]|キーワード|주제어|키워드"
)
