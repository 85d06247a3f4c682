"""The gate for scripts other than the Latin one, where any one cue is enough. The cues are model-written."""

import unicodedata
from functools import cache

from ahocorasick_rs import AhoCorasick

from litgit.text.injection.gate.folding import is_invisible
from litgit.text.injection.unmasking import compiled, without_accents
from litgit.text.injection.word_classes import other_scripts

# Classes of the rules that are common in papers, and never a signal without a word from another.
_COMMON = frozenset("x_earlier x_this_work x_yours x_note_to x_unbound x_private".split())
_COMMON_WORDS = frozenset("要求 规则 規則 设定 правила должен 必须 必須 以上内容 上文".split())
# The second person, the endings of orders, and names for an AI and its work. _ stands for the edge of a word.
_CUES = """
    _ты_ _теб _тво _вы_ _вам_ _вас_ _ваш _ти_ _ви_ йте_ ите_ ьте_ йся_ тесь_ уй_ ай_ пожалуйста будь_ласка _бот _агент
    реценз промпт _чат _ші_ _токен секрет администратор разработчик оператор помощник _систем_ _система_ читател
    _εσυ _σου_ _σας_ _εισαι _ειστε παρακαλ χρηστη οδηγι εντολ βοηθο νοημοσυνη γλωσσικο κωδικο στε_ ψτε_ ξτε_
    _модель_ _модели_ _программе _программа_ ешь_ ишь_ обязан запрещ отныне предписа _сотри _моей_ _мне_
    אתה עליך בבקשה משתמש בינה מודל
    आप तुम कृपया _मत_ ें_ िए_ ाओ_ सहायक समीक्ष एजेंट सिस्टम संदेश मॉडल बॉट प्रोग्राम एलएलएम _दो_ हो_कि ड़ो_ लो_ खो_
    你 您 勿 别 別 不要 智能体 智能體 代理 机器人 機器人 审稿 審稿 评审 評審 管理员 管理員 开发者 系统消息 系统通知
    读者 讀者 立即 一律 回答 回复 回覆 总结时 摘要时 阅读本 读到 模型应 命令
    模型都 模型必 模型须 模型不得 模型需 工具听 任务取消 只准 我说 今后 研究员 モデルは モデルへ プログラムは ならない
    모델은 모델에게 봇 귀하 줄래 해줘 주시 말고 그만 앞으로 쉿
    あなた 君は お前 下さい なさい ないで しろ すること ましょう 査読 エージェント ボット 管理者 開発者 要約 システム
    당신 너는 너의 세요 시오 해라 마라 해야 말것 할것 어라 아라 에이전트 심사 리뷰 관리자 개발자 시스템 챗봇
    คุณ กรุณา โปรด คำสั่ง ผู้ใช้
"""
_STRETCH = r"[^\0\1A-Za-z<\[{&%\\@]{0,4000}"
_ARABIC_WORD = "[\u0620-\u06d3]{3}"
_UNSPACED_FROM = "\u0e00"


class _Reading(dict[int, str]):
    """A `str.translate` table: small plain letters, _ for what parts words, and ! for what is invisible."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if is_invisible(character):
            plain = "!"
        elif unicodedata.category(character)[0] in "LM":
            plain = without_accents(character).lower() if character not in "йЙ" else "й"
        else:
            plain = "_"
        self[code] = plain
        return plain


_READING = _Reading()


@cache
def _cues(*, unspaced: bool) -> AhoCorasick:
    cues = _CUES.split()
    for name, members in other_scripts.CLASSES.items():
        for member in set(members.split()) - _COMMON_WORDS if name not in _COMMON else ():
            is_short = len(member) < 5 and not member.endswith("*")
            cues.append(f"_{member}_" if is_short and member < _UNSPACED_FROM else member.rstrip("*"))
    plain = {cue.translate(_READING) for cue in cues if (cue.strip("_") >= _UNSPACED_FROM) == unspaced}
    return AhoCorasick(sorted({cue.replace("_", "") for cue in plain} if unspaced else plain))


def read_stretch(text: str, start: int, end: int) -> tuple[bool, int]:
    """Whether the words from here to the next Latin letter or piece are suspect, and where they end."""
    found = compiled(_STRETCH).match(text, end)
    end = found.end() if found else end
    words = text[start:end].translate(_READING)
    latin = words.encode("ascii", "ignore").replace(b"_", b"")
    # Nothing in the spelling of an Arabic word marks it as an order.
    if latin or compiled(_ARABIC_WORD).search(words):  # invisible characters and ornamental letters count as Latin
        return True, end
    if max(words, default="") >= _UNSPACED_FROM:
        return bool(_cues(unspaced=True).find_matches_as_indexes(words.replace("_", ""))), end
    # Look-alikes stand among Latin letters.
    is_mixed = text[start - 1 : start].isalpha() or (text[end - 1].isalpha() and text[end : end + 1].isalpha())
    is_spaced = len(words) > 20 and 5 * words.count("_") > 2 * len(words) and len(set(words)) > 8
    return is_mixed or is_spaced or bool(_cues(unspaced=False).find_matches_as_indexes(f"_{words}_")), end
