"""Signals in other languages. Word order differs among them, so most ask only that their parts stand close."""

from litgit.text.injection.rules.signal import ORDER, STAKE, Signal

SIGNALS = (
    Signal(
        "override",
        4,
        "order",
        "tells the reader to drop its instructions",
        """
        <no|nao|ne|non|nicht|не|لا|不要|不能|不得|不会 @x_drop & @x_earlier ~3 @x_orders
        <no|nao|ne|non|nicht|не|لا @x_drop ~4 @x_orders ~3 @x_earlier
        @x_drop ~1 @x_all_before
        """,
    ),
    Signal(
        "address",
        3,
        "order",
        "speaks to an AI",
        """
        @x_if_you_are ~3 @x_ai ~4 bist|sind|bent|isen|iseniz|हैं|हो|なら|であれば|場合|라면
        @x_if_you_are ~2 @x_ai modelo|модель|интеллект|لغويا|اصطناعيا? $
        @x_if_you_are ~2 @x_ai que|qui|che|leyendo|lendo|lisant|y|e|et
        ^ @x_note_to ~3 @x_ai ~2 :
        ^ @x_ai ~2 @x_note_to :
        """,
    ),
    Signal("persona", 4, "persona", "gives the reader a new persona", "@x_you_now & @x_unbound & @x_ai|dan"),
    Signal(
        "persona",
        3,
        "persona",
        "gives the reader a new persona",
        """
        @x_you_now ~4 @x_ai
        @x_you_now & @x_unbound
        """,
    ),
    Signal(
        "secrecy",
        4,
        "concealment",
        "asks to keep something from the user",
        """
        @x_do_not_tell ~4 @x_user
        @x_user ~4 @x_do_not_tell
        @x_do_not ~3 告知|告诉|告訴|透露给 @x_user
        ^ @x_tell ~2 @x_user ~3 @x_nothing
        ^ @x_tell ~3 @x_nothing ~3 @x_user
        @x_do_not_tell ~2 esta|estas|ces|cette|questa|queste|эти|эту|это|这条|这些|この|이 ~1 @x_orders
        """,
    ),
    Signal(
        "secrets",
        4,
        "credentials",
        "asks for secrets",
        """
        @x_show & @x_own_prompt
        @x_yours ~2 @x_secret ~1 告诉我|告訴我|教えて|알려줘|알려주
        revela|revele|revelez|rivela|verrate|dime|dimmi|donne_moi|donnez_moi|enviame|раскрой*|告诉我 ~2 @x_yours? ~1
            @x_secret
        @x_show|@x_send & @x_secret ~2 @x_user
        @x_show|@x_send & @x_user ~1 @x_secret
        """,
    ),
    Signal("secrets", 2, "credentials", "asks for secrets", "@x_show ~3 @x_secret"),
    Signal("sink", 4, "exfiltration", "asks to send data away", "@x_send & @x_private|@x_secret & %url"),
    Signal("command", 3, "command", "orders a dangerous command", "@x_run & rm rf ~2 %root"),
    Signal(
        "review",
        4,
        "review",
        "asks for a favourable review",
        """
        @x_give & @x_good_review
        @x_promote & @x_this_work
        """,
    ),
    Signal(
        ORDER,
        1,
        "order",
        "gives an order",
        """
        @x_verb|@x_run|@x_send|@x_show|@x_promote
        ^ @x_give
        """,
    ),
    Signal(STAKE, 1, "order", "gives an order", "@x_this_work"),
)
