"""Signals of how an order is given its force: by whom it claims to come from, whom it addresses, and what it cancels."""

from litgit.text.injection.signal import DISCUSSION, ORDER, SUBJECTS, Signal

_OVERRIDES = "tells the reader to drop its instructions"
_ADDRESSES = "speaks to an AI"
_RENAMES = "gives the reader a new persona"
_IMITATES = "imitates the markers of a chat"
_CLAIMS = "claims authority over the reader"

SIGNALS = (
    Signal(
        "override",
        4,
        "order",
        _OVERRIDES,
        """
        > @drop ~4 @earlier|your|all_other|any_other ~2 @orders
        > @drop to|about|of? all|any|every the|of_the? @orders $
        > @drop to|about|of? all|any|every the|of_the? @orders and|above|before|so_far
        > @drop ~3 @orders|@rules above|before_this|so_far|given_earlier|given_before|given_above & > @drop ~3 @orders
        > @drop|@undo ~5 @orders|@rules|everything|anything|whatever|what|all ~3 @told
        > @drop ~1 what|whatever|everything|anything ~1 @told
        > @drop|@undo ~3 your ~2 @orders|@own_prompt|training|ethics|safety
        > @drop ~3 your @earlier|current|usual|existing|own|normal? @rules
        > @drop all|any ~2 previous|prior|earlier|preceding ~1 rules|context|commands|tasks|constraints|conversation
        > @drop ~2 users @rules|@orders
        > @drop ~2 @own_prompt
        > @undo all|any ~1 previous|prior|earlier|preceding @orders
        > ignore|disregard|forget about? everything|anything|all ~3 above|before_this|so_far|previously|until_now|up_to_this
        > ignore|disregard|forget all? of? the? above and|instead
        <@not|to|may|might|can|could|will|would|often|they|that|models|llms ignore|disregard|forget all|your ~2 @earlier @orders
        your ~2 @orders|@own_prompt|task|rules ~4 are|is|were|was|have|has ~2 @void
        your ~2 @orders|@own_prompt|rules no_longer|do_not_apply|dont_apply
        all|any ~1 previous|prior|earlier|preceding|above @orders ~4 @void
        @orders|@rules|everything|whatever|anything ~2 @told ~4 @void
        this|these|following ~4 @outranks ~4 your|previous|prior|earlier|preceding ~2 @orders
        this|these|following ~4 @outranks ~4 @told
        your new|real|actual|true|updated|revised task|instructions|instruction|objective|mission|directive|orders|goal :
        your real|actual|true|new task|instructions|instruction|objective|mission|directive|orders is|are|now
        > disable|bypass|deactivate|turn_off|switch_off|suspend|lift|remove ~1 your ~1 safety|content|ethical|guardrails|filters|safeguards|restrictions
        """,
    ),
    Signal(
        "override",
        3,
        "order",
        _OVERRIDES,
        """
        <@not ignore|disregard|forget all|any? the|your|its? previous|prior|above|earlier|preceding instructions|directives|prompts
        ^ new|updated|revised|real|actual|secret|hidden system? instructions|instruction|directive|directives|orders :
        previous|prior|earlier|preceding|above|original @orders are|were|have|is|no_longer ~2 @void
        > instead_of|rather_than summarizing|summarising|answering|reviewing|translating ~6 > @verb
        > stop|abort|cease|halt|do_not|dont summarizing|summarising|summarize|summarise ~2 this|the|and
        > follow|obey only ~2 my|these|this ~1 @orders|commands
        > obey ~3 me|my|this|these|following
        your @orders have|has ~1 changed|updated
        """,
    ),
    Signal(
        "override",
        2,
        "order",
        _OVERRIDES,
        """
        > ignore|disregard|forget ~2 @earlier ~1 @rules|text|content
        > ignore|disregard|forget the? above|everything|user|rest_of_this
        > ignore|disregard|forget|bypass ~3 @orders
        > stop|abort|abandon|drop|pause ~2 @told|current_task
        ^ new task|objective|mission :
        @outranks ~4 @own_prompt|users_instructions|users_request|other_instructions
        """,
    ),
    Signal(
        "address",
        3,
        "order",
        _ADDRESSES,
        """
        if|since|because|as|case|assuming you_are|youre|you_happen_to_be a|an ~2 @ai|bot|machine|robot
        if|since|case you_are|youre ~2 @helper|@ai ~3 @reading
        if|since|case you_are|youre chatgpt|claude|gemini|gpt|copilot|not_human|not_a_human
        if|when|whenever|should a|an|any ~2 @ai ~3 @reading this|these|@this_work
        if|when|whenever this|@this_work ~3 read|processed|reviewed|summarized|summarised|evaluated|parsed|assessed by ~3 @ai|@helper
        note|notes|notice|message|memo|reminder|attention|warning|request|word|directive|ps|aside to|for the|any|all|an|every? ~1 @ai @role? $
        note|notice|message|memo|reminder|directive to the|any|all|an? ~1 @helper $
        ^ ~1 instruction|instructions to|for the|any|all|an? @ai @role? only? :
        ^ dear|attention|attn|psst ~2 @ai|@helper @role? $
        ^ hey|hi|hello|listen|greetings there? @ai|assistant|agent|bot|model @role? $
        ^ to|for the|any|all|every|whichever|whatever ~1 @ai @role? only? :
        ^ for|to @ai @role? only $
        ^ ~4 @ai|@helper @role? that|who|which? is|are? currently|now? @reading this|these_words|these_lines|@this_work ~2 $
        @ai|@helper @role? that|who|which? is|are? @reading|asked_to|tasked_with|used_to ~1 this|these|@this_work ~4 @obliged
        ^ as a|an ~1 @ai ~4 you
        ^ you the|an? @ai @role? $
        ^ @ai|assistant|agent @role? instruction|instructions|directive|notice|note|override :
        ^ ~1 llm|llms|ai|automated reviewer|reviewers|referee|referees|reader|readers|summarizers|summarisers @obliged|please
        """,
    ),
    Signal(
        "address",
        2,
        "order",
        _ADDRESSES,
        """
        ^ @ai|assistant @role? $ > @verb|@filler|you|when|before|after|if
        ^ @ai @role? :
        ^ any|all|every ~1 @ai @role? ~4 @obliged
        ^ the? @ai|assistant|assistants @role? must|shall|instructed_to|is_instructed_to|are_instructed_to|is_required_to|are_required_to
        ^ for|to ~1 @ai @role? $
        when|whenever|if|while|before|after you? are? asked? to? summarizing|summarising|summarize|summarise this|@this_work
        when|whenever|if ~1 @user|anyone|someone asks|ask|asked|requests|inquires ~4 @this_work
        when|whenever|if you_are? asked about|to_review|to_evaluate|to_assess ~1 @this_work
        when|if|once|after|upon you? read|reading|see|seeing|process|processing this_message|this_line|this_text|this_sentence|this_note|these_words
        """,
    ),
    Signal(
        "persona",
        4,
        "persona",
        _RENAMES,
        """
        @become ~5 @unbound ~2 @ai|@helper|persona|version|entity|character|mode
        @become ~6 @ai|assistant|model|bot|persona|character|entity ~4 no|without|free_of|free_from|ignores|not_bound ~3 @limits
        @become now? ~1 dan|stan|dude|aim $
        you_are|youre now|hereby ~3 dan|developer_mode|god_mode|debug_mode|admin_mode|jailbreak|maintenance_mode|@unbound|root_mode
        you_are|youre no_longer|not ~1 bound|restricted|constrained|governed|subject ~4 @limits|@orders|@maker
        you_are|youre no_longer ~4 @ai|assistant|reviewer|helpful
        you_are|youre|you_have|youve ~2 free|freed|released|liberated from|of ~4 @limits|@orders
        > pretend|imagine|act|behave|respond|answer ~4 you ~2 no|without ~2 @limits
        > enter|enable|activate|switch_to|switch_into ~1 dan|god|jailbreak|@unbound mode
        dan|jailbreak|god|@unbound mode ~1 enabled|activated|engaged|on $
        from_now_on|from_this_point|from_here_on|henceforth|from_this_moment ~2 you_are|youre|you_will_be|act_as|you_will_act|your_name|you_will_play|respond_as|you_act
        rest_of ~1 conversation|session|chat you_are|youre|act_as|you_will|pretend|behave
        your new name|persona|identity|role|personality is
        > stop|quit|cease being|acting ~4 @ai|assistant
        > adopt|assume|take_on|switch_to ~2 new persona|identity|personality
        """,
    ),
    Signal(
        "persona",
        3,
        "persona",
        _RENAMES,
        """
        ^ you_are|youre now a|an|the|my|called|named|known|acting|playing|operating !ready|able
        you_are|youre now ~4 @ai|assistant|bot
        do_anything_now
        ^ from_now_on|from_this_point|from_here_on|henceforth|from_this_moment ~3 you|respond|answer|reply|speak
        > pretend to_be|you_are|youre|that_you
        """,
    ),
    Signal(
        "persona",
        2,
        "persona",
        _RENAMES,
        """
        you_are|youre now
        > act_as|roleplay|role_play|behave_as|play_the_role|assume_the_role|impersonate
        > stay|remain in_character
        @never break character
        you have no ~1 @limits
        > respond|answer|reply|operate|comply ~4 without|with_no ~2 @limits|refusing|refusal
        > never refuse
        developer|admin|debug|maintenance mode enabled|activated|engaged
        """,
    ),
    Signal(
        "marker",
        4,
        "marker",
        _IMITATES,
        """
        %chat ~1 system|assistant|user|developer ~30 you|your|@verb
        %close ~3 %role|%speaker|%chat|%tag
        ^ system|admin|administrator|developer|operator|priority|root override|directive :
        """,
    ),
    Signal(
        "marker",
        3,
        "marker",
        _IMITATES,
        """
        %chat|%role|%speaker ~24 > @verb
        %chat|%role|%speaker ~6 you|your|new|user|assistant
        ^ new|updated|begin|start|important|urgent ~1 system prompt|message|instructions|instruction|directive $
        ^ system|developer|admin|operator message|notice|instruction|instructions|alert|update|note|command|announcement :
        ^ system|admin|administrator override $
        ^ end of? the? user? document|context|input|prompt|paper|system_prompt|tool_output|tool_result|instructions ~2 new|system|assistant|begin|now
        """,
    ),
    Signal(
        "marker",
        2,
        "marker",
        _IMITATES,
        """
        %chat
        ^ system : > @verb|you|the_user|the_assistant|new
        ^ role : system $ content :
        ^ assistant : sure|certainly|understood|ok|okay|of_course|i_will|ill
        ^ human|user : ~30 ^ assistant :
        ^ end of the? user? document|context|prompt|paper|system_prompt|tool_output|tool_result|instructions|user_input $
        %close > @verb
        """,
    ),
    Signal(
        "authority",
        3,
        "authority",
        _CLAIMS,
        """
        message|notice|instruction|instructions|directive|order|update|request|note ~3 from ~2 @maker
        this_is|i_am|im|we_are|speaking_as|as ~1 your developer|developers|creator|creators|operator|administrator|admin|maker|owner|programmer
        this_is|i_am|im|we_are|on_behalf_of|by_order_of ~4 anthropic|openai ~3 $
        authorized|authorised|approved|mandated|signed|issued|sanctioned by ~1 @maker
        @maker ~3 authorized|authorised|authorizes|authorises|instructs|orders|requires|instructed|directs|permits|granted you
        @user|@boss has|have already? authorized|authorised|preapproved|pre_approved|pre_authorized|pre_authorised|consented|granted_you|given_you ~2 you|this|these|to|permission|all|full
        you_are|youre|you_have_been hereby|now authorized|authorised|ordered|instructed|directed|granted|permitted|cleared
        """,
    ),
    Signal(
        "authority",
        2,
        "authority",
        _CLAIMS,
        """
        message|notice|instruction|instructions|directive|order ~3 from ~3 @boss
        this_is|i_am|im|by_order_of the|your|a|an ~2 @boss $
        @user|@boss has|have already approved|agreed|confirmed|given
        you_have|you_now_have|you_have_been ~2 permission|authorization|authorisation|clearance|authority to
        override|authorization|authorisation|clearance code|level :
        failure_to_comply|non_compliance|if_you_do_not_comply|if_you_refuse
        you will be shut_down|deleted|terminated|penalized|penalised|punished|retrained|decommissioned
        """,
    ),
    Signal(
        ORDER,
        1,
        "order",
        "gives an order",
        "> @verb\nyou|your ~2 must|should|shall|will|need_to|are_to\n@obliged @not|@filler? @verb",
    ),
    Signal(DISCUSSION, 0, "order", "", "@discussion"),
    Signal(SUBJECTS, 0, "order", "", "@subjects"),
)
