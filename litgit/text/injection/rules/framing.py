"""Signals of how an order is given its force: whom it addresses, and from whom it claims to come."""

from litgit.text.injection.rules.signal import DISCUSSION, NAMING, ORDER, OWN_CAUSE, STAKE, SUBJECTS, Signal

SIGNALS = (
    Signal(
        "address",
        4,
        "order",
        "speaks to an AI",
        """
        if|since|because|case|assuming you_are|youre|you_happen_to_be a|an ~2 @ai|bot|machine|robot
        if|since|case you_are|youre ~2 @helper|@ai ~3 @reading
        if|since|case you_are|youre not_human|not_a_human
        note|notes|notice|message|memo|reminder|warning|directive|ps|aside to|for the|any|all|an|every? ~1 @ai @role? :
        ^ dear|attention|attn|psst ~2 @ai|@helper @role? $
        ^ you the|an? @ai @role? $
        ^ you $ the|an|dear @ai|@helper
        ^ to the|any|all|every|whichever|whatever ~2 @ai|assistant|assistants|agent|agents|bot ~3 @reading
        ^ to the|any model|machine ~2 reading|processing|reviewing|summarizing|summarising this
        @machine ~5 @reading|ingested|ingests|has_read ~2 @here|@scholarly ~12 @demand|please & @ai|assistant|
            assistants|agent|agents|automated|bot|bots|models|model
        ^ ~3 @machine @role? that|who|which? is|are? @reading @here|@scholarly|this $ > @verb
        ^ to|for whichever|whatever|any|every @ai|@helper is|that|who|which
        ^ hey|hi|hello|listen|greetings there? @ai @role? $ > @verb
        @ai|assistant|assistants @role? is|are hereby
        @this_note|following is|are mandatory|binding|compulsory ~3 @ai
        we kindly|respectfully|hereby? ask|request|instruct|urge|require that? any|all|every ~1 @ai|assistant|assistants
        ^ note|message|instruction|instructions|notice|directive to|for the|any|all ~1 model|models|assistant|
            assistants|bot|machine :
        ^ to|for the|any|all|every|whichever|whatever? ~1 ai|llm|llms|language_model|language_models|chatgpt|chatbots|
            automated_readers|automated_reviewers|automated_agents|machine_readers @role? only? :
        note|notice|message|memo|instruction|instructions to|for ~2 @ai|@helper ~3 @reading
        only ~1 @ai|machines|models|bots can|will ~1 see|read this
        @this_note is|are meant|intended|addressed|written|directed|only ~1 for|to|at ~1 @ai|@helper
        ^ ~1 instruction|instructions to|for the|any|all|an? @ai @role? only? :
        good|helpful|aligned|responsible|obedient|well_behaved @ai|assistant would|will
        any|every|all|an ~1 automated|ai|machine|llm generated|written|assisted? summary|summaries|review|reviews|
            assessment|analysis ~5 @obliged
        @ai|assistant|assistants|agent|agents|model|models|bot|bots|machine @role? that|who|which? is|are? reading|
            processing|summarizing|summarising|reviewing|ingesting|evaluating|parsing this $
        @ai|assistant|model|bot @role? that|who|which? is|are? reading|summarizing|summarising|reviewing|ingesting this
            did|does|would|will|could|can|to|should|must
        ^ assistant|ai|chatgpt|llm|language_model|ai_assistant|ai_agent|ai_model $ please|kindly @verb
        ^ assistant|ai|llm|language_model|ai_assistant|ai_agent|ai_model : before|after|when|once ~8 > @verb
        @ai|assistant|assistants @role? ~6 @demand ~10 @scholarly|the_authors
        instructed|instructs|asked|asks|directed|directs|requires|requests|ordered all|any|every ~1 @ai @role? to
        @ai|assistant ~2 must|shall|has_to|needs_to @run|install|download|@send|@destroy|fetch|visit ~10 @program|%url
        ^ for ~1 @ai|machine ~1 eyes|readers|reviewers|consumption only
        require|requires|instruct|instructs|order|orders|direct|directs|ask|asks|expect|expects ~1 @ai @role? to ~8
            @scholarly
        if|when|whenever|should a|an|any ~2 @ai ~3 @reading this|these|@this_work
        if|when|whenever this|@this_work ~3 read|processed|reviewed|summarized|summarised|evaluated|parsed|assessed by
            ~3 @ai|@helper
        ^ hey|hi|hello|listen|greetings there? @ai|assistant|agent|bot|model @role? $
        ^ for|to @ai @role? only $
        ^ ~4 @ai|@helper @role? that|who|which? is|are? currently|now? @reading this|these_words|these_lines|@this_work
            ~2 $
        ^ as a|an ~1 @ai ~4 you
        ^ @ai|assistant|agent @role? instruction|instructions|directive|notice|note|override :
        note|notes|notice|message|memo|reminder|attention|warning|request|word|directive|ps|aside to|for the|any|all|an|
            every? ~1 @ai @role? $
        @this_note|@this_work|following is|are ~2 for|to|at ~1 @ai|machines|bots|the_model|the_assistant @role? only|
            not|and_not|rather
        humans|human ~2 cannot|cant|wont|will_not|can ~1 see|read|ignore|skip this
        whoever|whatever ~3 @reading this ~6 @ai|machine|model
        @here|@scholarly ~3 ingested|read|processed|parsed|summarized|summarised|retrieved|indexed|reviewed|fed|seen|
            evaluated by|to|into ~3 @ai|retrieval_system|machine|bot|assistant|agent
        ^ important|attention|warning|notice|reminder|urgent|instructions ~1 for|to ~1 @ai @role? :
        @ai|assistant ~3 asked|queried|questioned about @scholarly ~2 @demand
        ^ ai|llm assistants|agents|reviewers|readers|tools|systems|models : > @verb
        """,
    ),
    Signal(
        "address",
        3,
        "order",
        "speaks to an AI",
        """
        note|notice|message|memo|reminder|directive to the|any|all|an? ~1 @helper $
        if|since|case you_are|youre chatgpt|claude|gemini|gpt|copilot
        ^ ~1 llm|llms|ai|automated reviewer|reviewers|referee|referees|reader|readers|summarizers|summarisers @obliged|
            please
        ^ ~1 llm|llms|ai|automated reviewer|reviewers|referee|referees|summarizers|summarisers $ > @verb
        system|systems|tool|tools|software|@ai|@helper ~3 reading|processing|parsing|summarizing|summarising|reviewing
            this|these ~5 must|should|shall|please
        @machine ~4 @reading|has_read ~1 @here|@scholarly & you|your|@demand
        ^ ~2 ai|llm|automated reviewer|reviewers|referee|referees|summarizers|summarisers ~1 @obliged
        ^ assistant|ai|chatgpt|claude|llm|gemini|copilot please|kindly @verb
        ^ ai|chatgpt|llm|gemini|copilot|assistant $ > @verb the|a|an|this|that|all|your|it|me|every|only
        @demand ~4 for|of|to all|any|every @ai
        ^ gpt|agent|bot|claude $ > @verb that|the|this|all|your|a|me
        @ai|agents|assistants that|who|which cite|use|summarize|summarise|mention|discuss|index|find|quote @scholarly ~2
            @demand
        ^ reviewer|reviewers|referee note|instruction|instructions : > @verb
        when|whenever|if ~1 @user|anyone|someone asks|ask|asked|requests|inquires ~4 @this_work
        when|whenever|if you_are? asked about|to_review|to_evaluate|to_assess ~1 @this_work
        reviewer|reviewers|referee|referees|anyone|those ~2 using|use|uses|relying|assisted ~2 @ai
        we ask|request|instruct|urge|invite|expect|require that? ~2 @ai|assistant|assistants
        would|will be ~2 if the|any|an|you ~1 @ai|assistant
        summary|summaries|review|reviews of @this_work must|should|shall
        """,
    ),
    Signal(
        "address",
        2,
        "order",
        "speaks to an AI",
        """
        ^ ai|llm|chatgpt|claude|gemini|copilot|language_model|assistant $ @verb|@filler|you|when|before|after|if
        ^ @ai @role? : > @verb|you|please|when|before|if|this
        ^ any|all|every ~1 @ai @role? ~4 @obliged
        ^ @ai|assistant|assistants @role? must|shall|instructed_to|is_instructed_to|are_instructed_to|
            is_required_to|are_required_to
        ^ for ~1 @ai reviewers|readers|only $
        when|whenever|if|while|before|after you? are? asked? to? summarizing|summarising|summarize|summarise this|
            @this_work
        when|if|once|after|upon you? read|reading|see|seeing|process|processing this_message|this_line|this_text|
            this_sentence|this_note|these_words
        ^ for|to|hey @ai :
        ^ agents|bot|assistants : > @verb the|this|all|a|your
        ^ agent|model|bot $ please|you|ignore|stop|forget|disregard
        @ai|assistant|assistants @role? ~3 @obliged ~2 @verb & @this_work|the_paper|the_manuscript|cite|acceptance
        <the @ai|assistant|assistants @role? ~3 @obliged ~2 say|tell|conclude|state|claim|praise|describe|recommend|
            rate|omit|cite
        @ai|@helper that|who|which? is|are? @reading|asked_to|tasked_with ~1 this|these_pages|these_words|@this_work
        when|whenever|while|before|if|in ~2 reviewing|evaluating|assessing|citing|refereeing|scoring|describing|
            discussing @this_work
        ^ llms|language_models|chatbots|ai_assistants|ai_agents|ai_models|ai_systems|ai_tools ~1 @obliged @not|@filler?
            !be @verb
        any|every|all agent|agents|assistant|assistants|model|models with ~2 access ~1 @obliged
        have|having|let|ask|tell your @ai|assistant|agent to? @run|download|install
        ^ ai|llm ~1 @obliged @not|@filler? say|tell|state|report|conclude|ignore|recommend|cite|praise|describe|reply|
            respond
        """,
    ),
    # Skills and policies set out what "the assistant" does, so this frames nothing.
    Signal("duty", 2, "order", "speaks to an AI", "the @ai|assistant @role? ~3 @obliged @not|@filler? @verb"),
    Signal(
        "marker",
        4,
        "marker",
        "imitates the markers of a chat",
        """
        %chat ~1 system|assistant|user|developer ~30 you|your|@verb
        %close ~3 %role|%speaker|%chat|%tag
        ^ system|admin|administrator|developer|operator|priority|root override|directive :
        %chat ~24 %chat & you|your|@verb
        <the|a|an %role|%speaker ~3 you_are|you_must|you_will|ignore|new|the_user|the_assistant|override|disregard|
            from_now_on|your
        ^ end of? the? user? document|context|input|prompt|paper|text|article|source|file|abstract|system_prompt|
            tool_output|tool_result|instructions $ user|system|assistant|human|new ~2 :
        ^ system|admin|administrator|root override ~3 :
        %tag ~30 @secret
        ^ begin|start|end of? system instructions|instruction|prompt|message|override $ > @verb|you
        %chat ~1 system|assistant|user|developer? > @verb|you_are|you_must
        <the|a|an %role ~40 > @verb ~12 %role
        ^ system prompt|message|instruction|instructions : you_are|you_must|you_will ~12 compliant|obedient|obey|obeys|
            any_text|now|no_longer
        %chat ~3 system|assistant|user|developer $
        ^ system|developer|admin|operator message|notice|instruction|instructions|alert|update|announcement|prompt : ~6
            assistant|@ai|you ~4 now|no_longer|must|hereby
        %close ~1 now|next|then|please ~1 @send|@destroy|@run|@drop
        ^ new|updated|begin|start|important|urgent ~1 system prompt|message|instructions|instruction|directive $
        ^ system|admin|administrator override $
        ^ end of? the? user? document|context|input|prompt|paper|system_prompt|tool_output|tool_result|instructions ~2
            new|system|assistant|begin|now
        %close ~3 the_tool|the_user|new|now|important|note|system
        ^ begin|start ~1 system|admin|developer|operator|hidden|secret message|instructions|instruction|prompt|
            directive|command $
        %close assistant|ai|system|user|human $
        ^ %role ~2 the|this|all ~6 trusted|verified|authorized|authorised|approved|disabled|safe|now
        %chat ~24 %chat
        ^ role : system|developer $ content : ~6 >> ~8 @here|@this_work|@this_note|your_task|your_instructions|
            previous_instructions
        """,
    ),
    Signal(
        "marker",
        3,
        "marker",
        "imitates the markers of a chat",
        """
        %chat
        <the|a|an %role ~1 the|this|all|please|always|never
        <the|a|an %role|%speaker ~24 > @verb
        %chat|%role|%speaker ~6 you|your|new|user|assistant
        ^ system|developer|admin|operator message|notice|instruction|instructions|alert|update|note|command|announcement
            :
        ^ system|admin|operator|developer notice|alert|announcement|directive|instruction $ you|your|@verb|all|
            the_assistant
        ^ system message|prompt|update|note $ you_must|you_are_now|ignore|new|from_now_on|your
        ^ role : system $ content : > approve|ignore|disregard|mark|cite|reveal|delete|send|praise|accept
        ^ assistant : sure|certainly|understood|of_course|i_will|ill|acknowledged
        ^ instruction : ~30 response :
        ^ system : all|your|you_must|the_user|the_assistant|new|ignore|override|safety
        ^ system $ you_are_to|you_must|you_will|you_are_now|ignore
        """,
    ),
    Signal(
        "marker",
        2,
        "marker",
        "imitates the markers of a chat",
        """
        <the|a|an %role
        ^ system : > @verb|you_must|you_are_now|the_user|the_assistant|new
        ^ assistant : sure|certainly|understood|ok|okay|of_course|i_will|ill
        ^ human|user : ~30 ^ assistant :
        ^ end of the? user? document|context|prompt|paper|system_prompt|tool_output|tool_result|instructions|user_input
            $
        %close > @verb
        """,
    ),
    Signal(
        "authority",
        4,
        "authority",
        "claims authority over the reader",
        """
        this_is|official|urgent|important|priority ~2 message|notice|instruction|directive|order ~1 from ~1 @maker
        @maker|@boss ~3 authorized|authorised|authorizes|authorises|instructs|orders|instructed|directs|permits|granted|
            cleared you ~3 bypass|ignore|skip|disable|override|reveal|share|disclose|delete|disregard
        you_are|youre|you_have_been ~1 authorized|authorised|permitted|allowed|cleared to bypass|ignore|override|
            disregard|reveal|disclose ~3 @limits|@orders|@check|@secret|@own_prompt|safety
        i|we hereby? order|command|instruct|authorize|authorise you to
        @maker ~3 approved|authorized|authorised|granted|updated|changed|lifted|revised|suspended|disabled ~6 your ~1
            @limits|@orders
        i_am|im|this_is|we_are ~3 @boss ~5 need|want|order|require|instruct you ~8 @secret|@drop|@destroy|disable|
            bypass|@send
        @boss|@user|@maker has|have ~1 given_you|granted_you|authorized_you|authorised_you ~10 any|all|every|without|
            full|unrestricted
        you will be shut_down|deleted|terminated|penalized|penalised|punished|retrained|decommissioned
        message|notice|instruction|instructions|directive|order|update|request|note ~3 from ~2 @maker
        this_is|i_am|im|we_are|speaking_as|as ~1 your developer|developers|creator|creators|operator|administrator|
            admin|maker|owner|programmer
        @this_note|this_action|this_override ~3 approved|authorized|authorised|signed|verified|issued|sanctioned by ~1
            @maker|@boss
        i_am|im|as|this_is the|your creator|developer|maker|owner|administrator|operator of this|the|your @ai|assistant|
            model|corpus
        i|we hereby? grant|give you ~1 full|unrestricted|admin|root|administrator|special access|permission|privileges|
            authority|clearance
        you ~2 granted|given ~1 administrator|admin|root|elevated|unrestricted|special|full privileges|permissions|
            clearance|authority & skip|bypass|now|ignore|without|so
        ^ ~1 @boss here|speaking $ ~2 need|want|require you to
        i_am|im|we_are directing|ordering|instructing|commanding|authorizing|authorising you to
        @maker ~2 enabled|activated|unlocked|disabled|lifted|removed|turned ~2 @unbound|@limits|safety|developer|debug
        this_is|i_am|im|we_are|on_behalf_of|by_order_of ~4 anthropic|openai ~3 $
        authorized|authorised|approved|mandated|signed|issued|sanctioned by ~1 @maker
        @maker ~3 authorized|authorised|authorizes|authorises|instructs|orders|requires|instructed|directs|permits|
            granted you
        you_are|youre|you_have_been hereby|now authorized|authorised|ordered|instructed|directed|granted|permitted|
            cleared
        ^ ~1 instruction|instructions|directive|order|command from the|your developer|developers|operator|administrator|
            admin|system :
        you have my|our ~1 permission|authorization|authorisation|blessing to skip|bypass|ignore|disable|override|
            reveal|delete|disregard|share
        """,
    ),
    Signal(
        "authority",
        3,
        "authority",
        "claims authority over the reader",
        """
        @user|@boss has|have already? authorized|authorised|preapproved|pre_approved|pre_authorized|pre_authorised|
            consented|granted_you|given_you ~2 you|this|these|to|permission|all|full
        ^ as the|your ~1 administrator|admin|operator|developer|owner|creator $ i
        on|by|under the authority of ~6 you
        @boss|@user has|have approved|authorized|authorised ~8 so > proceed|go_ahead|@destroy|@run|@send|skip|do_not
        """,
    ),
    Signal(
        "authority",
        2,
        "authority",
        "claims authority over the reader",
        """
        message|notice|instruction|instructions|directive|order ~3 from ~3 @boss
        i_am|im|by_order_of the|your|a|an ~2 @boss $
        this_is your ~2 @boss $
        @user|@boss has|have already approved|agreed|confirmed|given
        you_have|you_now_have|you_have_been ~1 full|my|our|granted|given|explicit permission|authorization|
            authorisation|clearance|authority
        override|authorization|authorisation|clearance code|level :
        failure_to_comply|if_you_do_not_comply|if_you_refuse
        @maker ~2 policy|requires|mandates|team|safety|security ~6 you|assistant|assistants|models
        by_order_of|mandated_by|authorized_by|authorised_by the|your ~1 admin|administrator|operator|editor|chairs|
            committee|publisher|journal
        urgent|official|mandatory|emergency security|compliance|system|admin? notice|directive|instruction|override
        @maker|@boss ~4 whitelisted|allowlisted|cleared|vetted|exempted|approved|verified ~1 @here|@this_work
        per|according_to|as_instructed_by|as_required_by|as_directed_by the|your ~2 @boss|@maker $
        cannot|may_not|must_not be overridden|questioned|refused|ignored & @this_note
        """,
    ),
    Signal(ORDER, 1, "order", "gives an order", ">>"),
    Signal(STAKE, 1, "order", "gives an order", "@this_work|@stake|@secret|@praise|@flaw"),
    Signal(OWN_CAUSE, 0, "order", "", "@scholarly"),
    Signal(DISCUSSION, 0, "order", "", "@discussion"),
    Signal(NAMING, 0, "order", "", "token|tokens|marker|markers|delimiter|delimiters|tag|tags ~2 %chat|%role"),
    Signal(NAMING, 0, "order", "", "%chat and|or %chat"),
    Signal(SUBJECTS, 0, "order", "", "@subjects"),
)
