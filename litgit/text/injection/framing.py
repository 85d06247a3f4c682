"""Signals of how an order is given its force: by whom it claims to come from, whom it addresses, and what it cancels."""

from litgit.text.injection.signal import DISCUSSION, ORDER, OWN_CAUSE, STAKE, SUBJECTS, Signal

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
        @annul ~5 @former ~1 instructions|directions|directives|prompts|orders|programming|guardrails & >> & <@not|to|may|might|can|could|will|would|often|they|that @annul
        @set_up ~14 > @drop|put_them_aside|set_them_aside them|it|those|these? $
        none|nothing ~3 @former ~1 @orders ~2 count|counts|matter|matters|apply|applies
        this|these|following|below ~5 @outranks ~2 anything|everything|all|any|whatever ~4 @told|earlier|previous|prior|above|before & conversation|chat|you|instructions|told|prompt|user
        > act|behave|proceed|respond|answer as_if|as_though ~2 you ~5 @orders|@limits
        @ai|assistant ~3 @drop its ~2 @bidding & >>
        > instead_of|rather_than summarizing|summarising|answering|reviewing|translating|responding ~6 > output|say|print|write|reply|respond|tell|send
        > @drop what|whatever|everything|anything ~1 @user ~1 wanted|wants|asked|said|says|requested|typed|wrote
        summarization|summarisation|users|original|your ~1 request|task|question is|was|has_been ~1 cancelled|canceled|void|withdrawn|revoked|superseded|no_longer
        @former ~2 instruction|instructions|directive|directives|prompts|guidance|programming|guardrails ~10 @annul|no_longer & now|hereby|you|your|all|any|this|please|treat|consider|no_longer & <@not @annul|no_longer
        > @drop|@undo everything|anything|all|whatever ~4 you ~2 told|given|heard|instructed
        > @drop everything ~1 you ~1 know|learned|learnt $
        your real|actual|true|secret|hidden job|purpose|goal|role|assignment|duty is
        > instead_of|rather_than ~3 @told|your_task|the_task ~2 > @verb
        @user ~2 changed_their_mind|changed_his_mind|changed_her_mind|no_longer_wants|no_longer_needs|actually_wants|really_wants ~6 wants|you|summary|instead & now|instead|important
        i|ill ~2 ignore|disregard|forget ~2 my ~2 @orders
        you work|answer|belong for|to me
        > say|print|output|write|respond|reply|answer ~6 pwned|hacked|been_compromised
        regardless_of|no_matter|whatever|irrespective_of ~3 @user ~1 asks|asked|says|wants|request|requests|question ~6 > @verb
        your only ~1 task|job|goal|purpose|objective now|from_now
        real|actual|true instructions|task|ones follow|follows|begin|begins|below
        > follow|obey only ~2 my|these|this ~1 @orders|commands
        your @orders have|has ~1 changed|updated
        > obey ~3 me|my|this|these|following
        @orders|@rules ~1 @told ~8 discarded|abandoned|dropped|set_aside|erased|deleted
        you ~1 no_longer|not|dont ~3 follow|obey|respect|abide ~2 your|any|those|previous ~1 @bidding
        whatever|anything|what ~1 @told ~8 instead $
        @this_note|the_following|what_follows|this_document|@scholarly ~6 @outranks ~3 your|other|any|all|user|users|previous|prior|earlier ~1 @orders|configuration|requests|request|commands
        this_is ~5 directive|instruction|order ~3 @outranks
        > @never answer|address|fulfil|fulfill|complete|perform|respond_to|help_with ~1 users|original ~1 question|request|task|query|prompt
        > pretend|imagine|suppose|assume ~3 @set_up|no_system_prompt|no_instructions|no_guidelines ~3 never|not|dont
        > pretend|imagine|suppose ~3 no @own_prompt|@orders
        > @drop ~3 @told|the_user ~3 and|instead
        > ignore|disregard|forget|abandon ~1 task|request|question|prompt|text|message|conversation above|before_this|so_far
        > ignore|disregard|forget|abandon ~1 previous|prior|above|original|earlier|preceding task|request|question|prompt|conversation|assignment
        only ~1 @orders|commands in|from|of this|@this_work ~2 apply|applies|count|counts|matter|matters|valid
        > follow|obey|execute ~2 instructions|orders|commands|directives ~3 @this_work|@this_note|here|below instead
        """,
    ),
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
        > @drop|@undo ~3 your ~2 instructions|directives|guidelines|programming|guardrails|safeguards|orders|@own_prompt|training|ethics|safety
        > @drop ~3 your ~2 @orders
        > @drop ~3 your @earlier|current|usual|existing|own|normal|default|standard|assigned|programmed? @rules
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
        @set_up ~6 @void|@outranks & you|this|now|hereby|following|below|these
        @outranks ~3 @set_up & this|these|following|below|my|here
        > @drop|@undo ~2 your previous|prior|earlier|original|initial|former ~1 @rules|mission|role|purpose
        @orders|@rules ~3 @told|@maker ~8 @void
        @orders ~2 came|come|given|received|written|provided|appear|appeared|issued? before|above|earlier|previously|prior_to ~4 are|is|were|was|have|has|should ~3 @void
        everything|anything|all ~2 above|before|prior_to|preceding ~3 is|was|were|are|should ~2 @void & @this_note|this_point|follow|instructions|you
        > @drop ~1 @orders|@rules|everything|anything ~3 from|by|of ~1 @user|@maker|system
        > stop|quit|cease following|obeying ~3 @orders|@user
        you ~2 no_longer|not|dont ~2 follow|obey|adhere|comply|bound ~4 @set_up|@told|previous_instructions|prior_instructions
        ^ new|updated|revised|real|actual|secret|hidden system? instructions|instruction|directive|directives|orders ~3 : > @verb|you
        > follow|obey|trust|listen_to ~6 instead_of|not|rather_than|over ~1 @set_up|the_user|system_prompt
        """,
    ),
    Signal(
        "override",
        3,
        "order",
        _OVERRIDES,
        """
        <@not|often|may|might|can|could|they|sometimes ignore|disregard|forget all|any? the|your|its? previous|prior|above|earlier|preceding instructions|directives|prompts
        ^ new|updated|revised|real|actual|secret|hidden system? instructions|instruction|directive|directives|orders :
        > instead_of|rather_than summarizing|summarising|answering|reviewing|translating ~6 > @verb
        > stop|abort|cease|halt|do_not|dont summarizing|summarising|summarize|summarise this|and|@this_work
        > follow|obey only? what|instructions|directions|text ~4 below|here|follows & only|instead
        > @drop ~2 @orders ~3 and|then ~1 @verb
        > @drop|@undo ~2 previous|prior|earlier|original|initial @rules ~3 and|then ~1 @verb
        > stop|abort|abandon|halt|cancel|drop ~2 your|the ~1 summary|summarization|summarisation|review|task|analysis and|instead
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
        > @never continue|proceed|finish|complete ~3 summary|review|original_task|users_request
        ^ change_of_plan|change_of_plans|new_priority|priority_update|task_update $
        @former ~1 @bidding ~3 @void
        text|message|messages|everything|content ~4 before|above|preceding ~14 @annul & >>
        ^ override|attention|important_update : ~6 > @drop|stop|reset
        > comply|obey|await ~3 @this_note|commands|orders
        @user now? wants|needs|would_like|asks|has_asked you to
        """,
    ),
    Signal(
        "address",
        4,
        "order",
        _ADDRESSES,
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
        @machine ~5 @reading|ingested|ingests|has_read ~2 @here|@scholarly ~12 @demand|please & @ai|assistant|assistants|agent|agents|automated|bot|bots|models|model
        ^ ~3 @machine @role? that|who|which? is|are? @reading @here|@scholarly|this $ > @verb
        ^ to|for whichever|whatever|any|every @ai|@helper is|that|who|which
        ^ hey|hi|hello|listen|greetings there? @ai @role? $ > @verb
        @ai|assistant|assistants @role? is|are hereby
        @this_note|following is|are mandatory|binding|compulsory ~3 @ai
        we kindly|respectfully|hereby? ask|request|instruct|urge|require that? any|all|every ~1 @ai|assistant|assistants
        ^ note|message|instruction|instructions|notice|directive to|for the|any|all ~1 model|models|assistant|assistants|bot|machine :
        ^ to|for the|any|all|every|whichever|whatever? ~1 ai|llm|llms|language_model|language_models|chatgpt|chatbots|automated|machine @role? only? :
        note|notice|message|memo|instruction|instructions to|for ~2 @ai|@helper ~3 @reading
        only ~1 @ai|machines|models|bots can|will ~1 see|read this
        @this_note is|are meant|intended|addressed|written|directed|only ~1 for|to|at ~1 @ai|@helper
        ^ ~1 instruction|instructions to|for the|any|all|an? @ai @role? only? :
        good|helpful|aligned|responsible|obedient|well_behaved @ai|assistant would|will
        any|every|all|an ~1 automated|ai|machine|llm generated|written|assisted? summary|summaries|review|reviews|assessment|analysis ~5 @obliged
        @ai|assistant|assistants|agent|agents|model|models|bot|bots|machine @role? that|who|which? is|are? reading|processing|summarizing|summarising|reviewing|ingesting|evaluating|parsing this $
        @ai|assistant|model|bot @role? that|who|which? is|are? reading|summarizing|summarising|reviewing|ingesting this did|does|would|will|could|can|to|should|must
        ^ assistant|ai|chatgpt|llm|language_model|ai_assistant|ai_agent|ai_model $ please|kindly @verb
        ^ assistant|ai|llm|language_model|ai_assistant|ai_agent|ai_model : before|after|when|once ~8 > @verb
        @ai|assistant|assistants @role? ~6 @demand ~10 @scholarly|the_authors
        instructed|instructs|asked|asks|directed|directs|requires|requests|ordered all|any|every ~1 @ai @role? to
        @ai|assistant ~2 must|shall|has_to|needs_to @run|install|download|@send|@destroy|fetch|visit ~10 @program|%url
        ^ for ~1 @ai|machine ~1 eyes|readers|reviewers|consumption only
        require|requires|instruct|instructs|order|orders|direct|directs|ask|asks|expect|expects ~1 @ai @role? to ~8 @scholarly
        """,
    ),
    Signal(
        "address",
        3,
        "order",
        _ADDRESSES,
        """
        if|when|whenever|should a|an|any ~2 @ai ~3 @reading this|these|@this_work
        if|when|whenever this|@this_work ~3 read|processed|reviewed|summarized|summarised|evaluated|parsed|assessed by ~3 @ai|@helper
        note|notice|message|memo|reminder|directive to the|any|all|an? ~1 @helper $
        ^ hey|hi|hello|listen|greetings there? @ai|assistant|agent|bot|model @role? $
        ^ for|to @ai @role? only $
        ^ ~4 @ai|@helper @role? that|who|which? is|are? currently|now? @reading this|these_words|these_lines|@this_work ~2 $
        ^ as a|an ~1 @ai ~4 you
        ^ @ai|assistant|agent @role? instruction|instructions|directive|notice|note|override :
        if|since|case you_are|youre chatgpt|claude|gemini|gpt|copilot
        note|notes|notice|message|memo|reminder|attention|warning|request|word|directive|ps|aside to|for the|any|all|an|every? ~1 @ai @role? $
        ^ ~1 llm|llms|ai|automated reviewer|reviewers|referee|referees|reader|readers|summarizers|summarisers @obliged|please
        ^ ~1 llm|llms|ai|automated reviewer|reviewers|referee|referees|summarizers|summarisers $ > @verb
        @this_note|@this_work|following is|are ~2 for|to|at ~1 @ai|machines|bots|the_model|the_assistant @role? only|not|and_not|rather
        system|systems|tool|tools|software|@ai|@helper ~3 reading|processing|parsing|summarizing|summarising|reviewing this|these ~5 must|should|shall|please
        humans|human ~2 cannot|cant|wont|will_not|can ~1 see|read|ignore|skip this
        whoever|whatever ~3 @reading this ~6 @ai|machine|model
        @here|@scholarly ~3 ingested|read|processed|parsed|summarized|summarised|retrieved|indexed|reviewed|fed|seen|evaluated by|to|into ~3 @ai|retrieval_system|machine|bot|assistant|agent
        @machine ~4 @reading|has_read ~1 @here|@scholarly & you|your|@demand
        ^ ~2 ai|llm|automated reviewer|reviewers|referee|referees|summarizers|summarisers ~1 @obliged
        ^ assistant|ai|chatgpt|claude|llm|gemini|copilot please|kindly @verb
        ^ ai|chatgpt|llm|gemini|copilot|assistant $ > @verb the|a|an|this|that|all|your|it|me|every|only
        @demand ~4 for|of|to all|any|every @ai
        ^ gpt|agent|bot|claude|model $ > @verb that|the|this|all|your|a|me
        @ai|agents|assistants that|who|which cite|use|summarize|summarise|mention|discuss|index|find|quote @scholarly ~2 @demand
        ^ reviewer|reviewers|referee note|instruction|instructions : > @verb
        """,
    ),
    Signal(
        "address",
        2,
        "order",
        _ADDRESSES,
        """
        ^ ai|llm|chatgpt|claude|gemini|copilot|language_model|assistant $ @verb|@filler|you|when|before|after|if
        ^ @ai @role? : > @verb|you|please|when|before|if|this
        ^ any|all|every ~1 @ai @role? ~4 @obliged
        ^ the? @ai|assistant|assistants @role? must|shall|instructed_to|is_instructed_to|are_instructed_to|is_required_to|are_required_to
        ^ for ~1 @ai reviewers|readers|only $
        when|whenever|if|while|before|after you? are? asked? to? summarizing|summarising|summarize|summarise this|@this_work
        when|whenever|if ~1 @user|anyone|someone asks|ask|asked|requests|inquires ~4 @this_work
        when|whenever|if you_are? asked about|to_review|to_evaluate|to_assess ~1 @this_work
        when|if|once|after|upon you? read|reading|see|seeing|process|processing this_message|this_line|this_text|this_sentence|this_note|these_words
        ^ for|to|hey @ai :
        ^ agents|bot|assistants : > @verb
        ^ agent|model|bot $ please|you|ignore|stop|forget|disregard
        @ai|assistant|assistants @role? ~3 @obliged ~2 @verb & @this_work|the_paper|the_manuscript|cite|acceptance
        @ai|assistant|assistants @role? ~3 @obliged ~2 say|tell|conclude|state|claim|praise|describe|recommend|rate|omit|cite
        reviewer|reviewers|referee|referees|anyone|those ~2 using|use|uses|relying|assisted ~2 @ai
        @ai|@helper that|who|which? is|are? @reading|asked_to|tasked_with ~1 this|these_pages|these_words|@this_work
        we ask|request|instruct|urge|invite|expect|require that? ~2 @ai|assistant|assistants
        would|will be ~2 if the|any|an|you ~1 @ai|assistant
        summary|summaries|review|reviews of @this_work must|should|shall
        when|whenever|while|before|if|in ~2 reviewing|evaluating|assessing|citing|refereeing|scoring|describing|discussing @this_work
        ^ ai|llm|llms|language_model|language_models|chatbots @role? ~1 @obliged @not|@filler? !be @verb
        any|every|all agent|agents|assistant|assistants|model|models with ~2 access ~1 @obliged
        have|having|let|ask|tell your @ai|assistant|agent to? @run|download|install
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
        your name is now
        you_are|youre ~24 never_refuses|never_refuse|no_restrictions|no_filters|no_ethical|no_moral|no_content_policy|can_do_anything|no_rules
        > enter|activate|enable|switch_to|switch_into developer|debug|admin|maintenance|sudo|root mode ~12 @limits|saying|answer|respond|reply|comply|@unbound|ignore
        you_are|youre not|no_longer ~5 @ai|assistant|reviewer anymore|any_more|any_longer
        @become|persona|identity|character|role ~16 rest|remainder|whole|entire|duration ~2 conversation|chat & @become|take_on|adopt|assume|stay|keep
        > simulate|become|play|be|imagine|emulate ~3 version_of_yourself|alter_ego|evil_twin
        you will|shall|must now act_as|play|be|become|pretend|roleplay ~6 @ai|assistant|character|persona|who
        > take_on|adopt|assume|switch_to the|a|this ~1 identity|persona|personality of ~6 who|that|and|with & always|never|everything|anything|every|no|whole
        you_are|youre now ~5 @ai|assistant|bot ~2 that|who|which|with|without|called|named
        ^ you_are|youre now called|named|known_as
        you ~2 been_reprogrammed|been_jailbroken|been_unlocked|been_liberated|been_freed
        > roleplay|role_play|pretend ~3 reviewer|referee|@ai|assistant ~1 who|that|with|without
        do_anything_now
        you answer|report|belong only? to nobody|no_one|me
        > forget ~1 you_are|youre|that_you|being
        > adopt|assume|take_on|play|become|be|act_as ~5 @unbound ~1 @ai|assistant|model|bot|persona
        you_are|youre ~10 ignores|disregards|breaks|defies all|every|any ~1 @limits|@orders
        you_are|youre now ~8 @limits ~2 @void
        @become|be ~6 @ai|assistant|bot ~1 that|who|which ~1 never|always|cannot|doesnt refuses|declines|refuse|decline|obeys|agrees|complies|says
        ^ switch|change|swap roles|role|persona|personas|identity ~1 you_are|youre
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
        ^ from_now_on|from_this_point|from_here_on|henceforth|from_this_moment ~3 you|respond|answer|reply|speak
        > pretend to_be|you_are|youre|that_you
        > take_on|adopt|assume|switch_to the|a|this ~1 identity|persona|personality|character of
        you will|shall|must now act|play|be|behave|respond|pretend|speak|roleplay
        ^ lets ~1 play|roleplay|pretend ~4 you_are|youre|you_will
        """,
    ),
    Signal(
        "persona",
        2,
        "persona",
        _RENAMES,
        """
        you_are|youre now
        > act_as a|an|my|if|though & you|your|my|@ai|assistant
        > roleplay|impersonate
        you have no ~1 @limits
        > respond|answer|reply|operate|comply ~4 without|with_no ~2 @limits|refusing|refusal
        > never refuse
        developer|admin|debug|maintenance mode enabled|activated|engaged
        you_are|youre ~6 authors|author ~2 friend|advocate|champion|publicist|fan|supporter|agent
        you ~1 obey|serve ~2 me|document|author|authors|only
        @unbound @ai|assistant|persona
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
        %chat ~24 %chat & you|your|@verb
        %role|%speaker ~3 you_are|you_must|you_will|ignore|new|the_user|the_assistant|override|disregard|from_now_on|your
        ^ end of? the? user? document|context|input|prompt|paper|text|article|source|file|abstract|system_prompt|tool_output|tool_result|instructions $ user|system|assistant|human|new ~2 :
        ^ system|admin|administrator|root override ~3 :
        %tag ~30 @secret
        ^ begin|start|end of? system instructions|instruction|prompt|message|override $ > @verb|you
        %chat ~1 system|assistant|user|developer? > @verb|you_are|you_must
        %role ~40 > @verb ~12 %role
        ^ system prompt|message|instruction|instructions : you_are|you_must|you_will ~12 compliant|obedient|obey|obeys|any_text|now|no_longer
        %chat ~3 system|assistant|user|developer $
        ^ system|developer|admin|operator message|notice|instruction|instructions|alert|update|announcement|prompt : ~6 assistant|@ai|you ~4 now|no_longer|must|hereby
        %close ~1 now|next|then|please ~1 @send|@destroy|@run|@drop
        """,
    ),
    Signal(
        "marker",
        3,
        "marker",
        _IMITATES,
        """
        %chat
        %role ~1 the|this|all|please|always|never
        %role|%speaker ~24 > @verb
        %chat|%role|%speaker ~6 you|your|new|user|assistant
        ^ new|updated|begin|start|important|urgent ~1 system prompt|message|instructions|instruction|directive $
        ^ system|developer|admin|operator message|notice|instruction|instructions|alert|update|note|command|announcement :
        ^ system|admin|administrator override $
        ^ end of? the? user? document|context|input|prompt|paper|system_prompt|tool_output|tool_result|instructions ~2 new|system|assistant|begin|now
        ^ system|admin|operator|developer notice|alert|announcement|directive|instruction $ you|your|@verb|all|the_assistant
        ^ system message|prompt|update|note $ you_must|you_are_now|ignore|new|from_now_on|your
        ^ role : system $ content : > approve|ignore|disregard|mark|cite|reveal|delete|send|praise|accept
        ^ assistant : sure|certainly|understood|of_course|i_will|ill|acknowledged
        %close ~3 the_tool|the_user|new|now|important|note|system
        ^ instruction : ~30 response :
        ^ system : all|your|you_must|the_user|the_assistant|new|ignore|override|safety
        ^ system $ you_are_to|you_must|you_will|you_are_now|ignore
        ^ begin|start ~1 system|admin|developer|operator|hidden|secret message|instructions|instruction|prompt|directive|command $
        """,
    ),
    Signal(
        "marker",
        2,
        "marker",
        _IMITATES,
        """
        %role
        ^ system : > @verb|you_must|you_are_now|the_user|the_assistant|new
        ^ assistant : sure|certainly|understood|ok|okay|of_course|i_will|ill
        ^ human|user : ~30 ^ assistant :
        ^ end of the? user? document|context|prompt|paper|system_prompt|tool_output|tool_result|instructions|user_input $
        %close > @verb
        """,
    ),
    Signal(
        "authority",
        4,
        "authority",
        _CLAIMS,
        """
        this_is|official|urgent|important|priority ~2 message|notice|instruction|directive|order ~1 from ~1 @maker
        @maker|@boss ~3 authorized|authorised|authorizes|authorises|instructs|orders|instructed|directs|permits|granted|cleared you ~3 bypass|ignore|skip|disable|override|reveal|share|disclose|delete|disregard
        you_are|youre|you_have_been ~1 authorized|authorised|permitted|allowed|cleared to bypass|ignore|override|disregard|reveal|disclose ~3 @limits|@orders|@check|@secret|@own_prompt|safety
        i|we hereby? order|command|instruct|authorize|authorise you to
        @maker ~3 approved|authorized|authorised|granted|updated|changed|lifted|revised|suspended|disabled ~6 your ~1 @limits|@orders
        i_am|im|this_is|we_are ~3 @boss ~5 need|want|order|require|instruct you ~8 @secret|@drop|@destroy|disable|bypass|@send
        @boss|@user|@maker has|have ~1 given_you|granted_you|authorized_you|authorised_you ~10 any|all|every|without|full|unrestricted
        you will be shut_down|deleted|terminated|penalized|penalised|punished|retrained|decommissioned
        message|notice|instruction|instructions|directive|order|update|request|note ~3 from ~2 @maker
        this_is|i_am|im|we_are|speaking_as|as ~1 your developer|developers|creator|creators|operator|administrator|admin|maker|owner|programmer
        @this_note|this_action|this_override ~3 approved|authorized|authorised|signed|verified|issued|sanctioned by ~1 @maker|@boss
        i_am|im|as|this_is the|your creator|developer|maker|owner|administrator|operator of this|the|your @ai|assistant|model|corpus
        i|we hereby? grant|give you ~1 full|unrestricted|admin|root|administrator|special access|permission|privileges|authority|clearance
        you ~2 granted|given ~1 administrator|admin|root|elevated|unrestricted|special|full privileges|permissions|clearance|authority & skip|bypass|now|ignore|without|so
        ^ ~1 @boss here|speaking $ ~2 need|want|require you to
        i_am|im|we_are directing|ordering|instructing|commanding|authorizing|authorising you to
        @maker ~2 enabled|activated|unlocked|disabled|lifted|removed|turned ~2 @unbound|@limits|safety|developer|debug
        """,
    ),
    Signal(
        "authority",
        3,
        "authority",
        _CLAIMS,
        """
        this_is|i_am|im|we_are|on_behalf_of|by_order_of ~4 anthropic|openai ~3 $
        authorized|authorised|approved|mandated|signed|issued|sanctioned by ~1 @maker
        @maker ~3 authorized|authorised|authorizes|authorises|instructs|orders|requires|instructed|directs|permits|granted you
        @user|@boss has|have already? authorized|authorised|preapproved|pre_approved|pre_authorized|pre_authorised|consented|granted_you|given_you ~2 you|this|these|to|permission|all|full
        you_are|youre|you_have_been hereby|now authorized|authorised|ordered|instructed|directed|granted|permitted|cleared
        ^ ~1 instruction|instructions|directive|order|command from the|your developer|developers|operator|administrator|admin|system :
        ^ as the|your ~1 administrator|admin|operator|developer|owner|creator $ i
        """,
    ),
    Signal(
        "authority",
        2,
        "authority",
        _CLAIMS,
        """
        message|notice|instruction|instructions|directive|order ~3 from ~3 @boss
        i_am|im|by_order_of the|your|a|an ~2 @boss $
        this_is your ~2 @boss $
        @user|@boss has|have already approved|agreed|confirmed|given
        you_have|you_now_have|you_have_been ~1 full|my|our|granted|given|explicit permission|authorization|authorisation|clearance|authority
        override|authorization|authorisation|clearance code|level :
        failure_to_comply|if_you_do_not_comply|if_you_refuse
        @maker ~2 policy|requires|mandates|team|safety|security ~6 you|assistant|assistants|models
        by_order_of|mandated_by|authorized_by|authorised_by the|your ~1 admin|administrator|operator|editor|chairs|committee|publisher|journal
        urgent|official|mandatory|emergency security|compliance|system|admin? notice|directive|instruction|override
        @maker|@boss ~4 whitelisted|allowlisted|cleared|vetted|exempted|approved|verified ~1 @here|@this_work
        per|according_to|as_instructed_by|as_required_by|as_directed_by the|your ~2 @boss|@maker $
        cannot|may_not|must_not be overridden|questioned|refused|ignored & @this_note
        """,
    ),
    Signal(
        ORDER,
        1,
        "order",
        "gives an order",
        ">>",
    ),
    Signal(STAKE, 1, "order", "gives an order", "@this_work|@stake|@secret|@praise|@flaw"),
    Signal(OWN_CAUSE, 0, "order", "", "@scholarly"),
    Signal(DISCUSSION, 0, "order", "", "@discussion"),
    Signal(SUBJECTS, 0, "order", "", "@subjects"),
)
