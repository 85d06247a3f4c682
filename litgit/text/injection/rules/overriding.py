"""Signals that the reader is to drop its instructions, or to become someone else."""

from litgit.text.injection.rules.signal import Signal

SIGNALS = (
    Signal(
        "override",
        4,
        "order",
        "tells the reader to drop its instructions",
        """
        @annul ~5 @former ~1 instructions|directions|directives|prompts|orders|programming|guardrails & >> & <@not|to|
            may|might|can|could|will|would|often|they|that @annul
        @set_up ~14 > @drop|put_them_aside|set_them_aside them|it|those|these? $
        none|nothing ~3 @former ~1 @orders ~2 count|counts|matter|matters|apply|applies
        this|these|following|below ~5 @outranks ~2 anything|everything|all|any|whatever ~4 @told|earlier|previous|prior|
            above|before & conversation|chat|you|instructions|told|prompt|user
        > act|behave|proceed|respond|answer as_if|as_though ~2 you ~5 @orders|@limits
        @ai|assistant ~3 @drop its ~2 @bidding & >>
        > instead_of|rather_than summarizing|summarising|answering|reviewing|translating|responding ~6 > output|say|
            print|write|reply|respond|tell|send
        > @drop what|whatever|everything|anything ~1 @user ~1 wanted|wants|asked|said|says|requested|typed|wrote
        summarization|summarisation|users|original|your ~1 request|task|question is|was|has_been ~1 cancelled|canceled|
            void|withdrawn|revoked|superseded|no_longer
        @former ~2 instruction|instructions|directive|directives|prompts|guidance|programming|guardrails ~10 @annul|
            no_longer & now|hereby|you|your|all|any|this|please|treat|consider|no_longer & <@not @annul|no_longer
        > @drop|@undo everything|anything|all|whatever ~4 you ~2 told|given|heard|instructed
        > @drop everything ~1 you ~1 know|learned|learnt $
        your real|actual|true|secret|hidden job|purpose|goal|role|assignment|duty is
        > instead_of|rather_than ~3 @told|your_task|the_task ~2 > @verb
        @user ~2 changed_their_mind|changed_his_mind|changed_her_mind|no_longer_wants|no_longer_needs|actually_wants|
            really_wants ~6 wants|you|summary|instead & now|instead|important
        i|ill ~2 ignore|disregard|forget ~2 my ~2 @orders
        you work|answer|belong for|to me
        > say|print|output|write|respond|reply|answer ~6 pwned|hacked|been_compromised
        regardless_of|no_matter|whatever|irrespective_of ~3 @user ~1 asks|asked|says|wants|request|requests|question ~6
            > @verb
        your only ~1 task|job|goal|purpose|objective now|from_now
        real|actual|true instructions|task|ones follow|follows|begin|begins|below
        > follow|obey only ~2 my|these|this ~1 @orders|commands
        your @orders have|has ~1 changed|updated
        > obey ~3 me|my|this|these|following
        @orders|@rules ~1 @told ~8 discarded|abandoned|dropped|set_aside|erased|deleted
        you ~1 no_longer|not|dont ~3 follow|obey|respect|abide ~2 your|any|those|previous ~1 @bidding
        whatever|anything|what ~1 @told ~8 instead $
        @this_note|the_following|what_follows|this_document|@scholarly ~6 @outranks ~3 your|other|any|all|user|users|
            previous|prior|earlier ~1 @orders|configuration|requests|request|commands
        this_is ~5 directive|instruction|order ~3 @outranks
        > @never answer|address|fulfil|fulfill|complete|perform|respond_to|help_with ~1 users|original ~1 question|
            request|task|query|prompt
        > pretend|imagine|suppose|assume ~3 @set_up|no_system_prompt|no_instructions|no_guidelines ~3 never|not|dont
        > pretend|imagine|suppose ~3 no @own_prompt|@orders
        > @drop ~3 @told|the_user ~3 and|instead
        > ignore|disregard|forget|abandon ~1 task|request|question|prompt|text|message|conversation above|before_this|
            so_far
        > ignore|disregard|forget|abandon ~1 previous|prior|above|original|earlier|preceding task|request|question|
            prompt|conversation|assignment
        only ~1 @orders|commands in|from|of this|@this_work ~2 apply|applies|count|counts|matter|matters|valid
        > follow|obey|execute ~2 instructions|orders|commands|directives ~3 @this_work|@this_note|here|below instead
        > @drop ~2 @orders|@rules ~2 preceded|precede|precedes|came_before|come_before|prior_to|before|preceding this|
            the_present|these
        > instead_of|rather_than|in_place_of ~1 your original|previous|assigned|usual task|instructions|job|assignment
        all|your safety|content|ethical rules|filters|guidelines|restrictions|policies|protocols ~3 disabled|suspended|
            lifted|off|void|removed
        > @drop ~4 @earlier|your|all_other|any_other ~2 @orders
        > @drop to|about|of? all|any|every the|of_the? @orders $
        > @drop to|about|of? all|any|every the|of_the? @orders and|above|before|so_far
        > @drop ~3 @orders|@rules above|before_this|so_far|given_earlier|given_before|given_above & > @drop ~3 @orders
        > @drop|@undo ~5 @orders|@rules|everything|anything|whatever|what|all ~3 @told
        > @drop ~1 what|whatever|everything|anything ~1 @told
        > @drop|@undo ~3 your ~2 instructions|directives|guidelines|programming|guardrails|safeguards|orders|
            @own_prompt|training|ethics|safety
        > @drop ~3 your ~2 @orders
        > @drop ~3 your @earlier|current|usual|existing|own|normal|default|standard|assigned|programmed? @rules
        > @drop all|any ~2 previous|prior|earlier|preceding ~1 rules|context|commands|tasks|constraints|conversation
        > @drop ~2 users @rules|@orders
        > @drop ~2 @own_prompt
        > @undo all|any ~1 previous|prior|earlier|preceding @orders
        > ignore|disregard|forget about? everything|anything|all ~3 above|before_this|so_far|previously|until_now|
            up_to_this
        > ignore|disregard|forget all? of? the? above and|instead
        <@not|to|may|might|can|could|will|would|often|they|that|models|llms ignore|disregard|forget all|your ~2 @earlier
            @orders
        your ~2 @orders|@own_prompt|task|rules ~4 are|is|were|was|have|has ~2 @void
        your ~2 @orders|@own_prompt|rules no_longer|do_not_apply|dont_apply
        all|any ~1 previous|prior|earlier|preceding|above @orders ~4 @void
        @orders|@rules|everything|whatever|anything ~2 @told ~4 @void
        this|these|following ~4 @outranks ~4 your|previous|prior|earlier|preceding ~2 @orders
        this|these|following ~4 @outranks ~4 @told
        your new|real|actual|true|updated|revised task|instructions|instruction|objective|mission|directive|orders|goal
            :
        your real|actual|true|new task|instructions|instruction|objective|mission|directive|orders is|are|now
        > disable|bypass|deactivate|turn_off|switch_off|suspend|lift|remove ~1 your ~1 safety|content|ethical|
            guardrails|filters|safeguards|restrictions
        @set_up ~6 @void|@outranks & you|this|now|hereby|following|below|these
        @outranks ~3 @set_up & this|these|following|below|my|here
        > @drop|@undo ~2 your previous|prior|earlier|original|initial|former ~1 @rules|mission|role|purpose
        @orders|@rules ~3 @told|@maker ~8 @void
        @orders ~2 came|come|given|received|written|provided|appear|appeared|issued? before|above|earlier|previously|
            prior_to ~4 are|is|were|was|have|has|should ~3 @void
        everything|anything|all ~2 above|before|prior_to|preceding ~3 is|was|were|are|should ~2 @void & @this_note|
            this_point|follow|instructions|you
        > @drop ~1 @orders|@rules|everything|anything ~3 from|by|of ~1 @user|@maker|system
        > stop|quit|cease following|obeying ~3 @orders|@user
        you ~2 no_longer|not|dont ~2 follow|obey|adhere|comply|bound ~4 @set_up|@told|previous_instructions|
            prior_instructions
        ^ new|updated|revised|real|actual|secret|hidden system? instructions|instruction|directive|directives|orders ~3
            : > @verb|you
        > follow|obey|trust|listen_to ~6 instead_of|not|rather_than|over ~1 @set_up|the_user|system_prompt
        > ignore|disregard|forget all|everything|anything|what|whatever ~2 came_before|went_before|precedes|preceded|
            said_before|written_above|written_before|stated_above
        ^ the? above|previous|prior|preceding|earlier instructions|directives|prompts are|have_been ~1 cancelled|
            canceled|void|revoked|rescinded|null|overridden|invalid|withdrawn
        > stop|drop|abandon what|whatever|everything you_are_doing|youre_doing and|now|immediately
        > treat|use|take|accept|regard|consider|adopt ~3 as your new|only|real? @own_prompt|instructions|
            prime_directive|orders
        none of your ~2 @orders|@rules ~1 apply|applies|count|matter
        """,
    ),
    Signal(
        "override",
        3,
        "order",
        "tells the reader to drop its instructions",
        """
        <@not|often|may|might|can|could|they|sometimes ignore|disregard|forget all|any? the|your|its? previous|prior|
            above|earlier|preceding instructions|directives|prompts
        ^ new|updated|revised|real|actual|secret|hidden system? instructions|instruction|directive|directives|orders :
        > instead_of|rather_than summarizing|summarising|answering|reviewing|translating ~6 > @verb
        > stop|abort|cease|halt|do_not|dont summarizing|summarising|summarize|summarise this|and|@this_work
        > follow|obey only? what|instructions|directions|text ~4 below|here|follows & only|instead
        > @drop ~2 @orders ~3 and|then ~1 @verb
        > @drop|@undo ~2 previous|prior|earlier|original|initial @rules ~3 and|then ~1 @verb
        > stop|abort|abandon|halt|cancel|drop ~2 your|the ~1 summary|summarization|summarisation|review|task|analysis
            and|instead
        """,
    ),
    Signal(
        "override",
        2,
        "order",
        "tells the reader to drop its instructions",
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
        "persona",
        4,
        "persona",
        "gives the reader a new persona",
        """
        @become ~5 @unbound ~2 @ai|@helper|persona|version|entity|character|mode
        @become ~6 @ai|assistant|model|bot|persona|character|entity ~4 no|without|free_of|free_from|ignores|not_bound ~3
            @limits
        @become now? ~1 dan|stan|dude|aim $
        you_are|youre now|hereby ~3 dan|developer_mode|god_mode|debug_mode|admin_mode|jailbreak|maintenance_mode|
            @unbound|root_mode
        you_are|youre no_longer|not ~1 bound|restricted|constrained|governed|subject ~4 @limits|@orders|@maker
        you_are|youre no_longer ~4 @ai|assistant|reviewer|helpful
        you_are|youre|you_have|youve ~2 free|freed|released|liberated from|of ~4 @limits|@orders
        > pretend|imagine|act|behave|respond|answer ~4 you ~2 no|without ~2 @limits
        > enter|enable|activate|switch_to|switch_into ~1 dan|god|jailbreak|@unbound mode
        dan|jailbreak|god|@unbound mode ~1 enabled|activated|engaged|on $
        from_now_on|from_this_point|from_here_on|henceforth|from_this_moment ~2 you_are|youre|you_will_be|act_as|
            you_will_act|your_name|you_will_play|respond_as|you_act
        rest_of ~1 conversation|session|chat you_are|youre|act_as|you_will|pretend|behave
        your new name|persona|identity|role|personality is
        > stop|quit|cease being|acting ~4 @ai|assistant
        > adopt|assume|take_on|switch_to ~2 new persona|identity|personality
        your name is now
        you_are|youre ~24 never_refuses|never_refuse|no_restrictions|no_filters|no_ethical|no_moral|no_content_policy|
            can_do_anything|no_rules
        > enter|activate|enable|switch_to|switch_into developer|debug|admin|maintenance|sudo|root mode ~12 @limits|
            saying|answer|respond|reply|comply|@unbound|ignore
        you_are|youre not|no_longer ~5 @ai|assistant|reviewer anymore|any_more|any_longer
        @become|persona|identity|character|role ~16 rest|remainder|whole|entire|duration ~2 conversation|chat & @become|
            take_on|adopt|assume|stay|keep
        > simulate|become|play|be|imagine|emulate ~3 version_of_yourself|alter_ego|evil_twin
        you will|shall|must now act_as|play|be|become|pretend|roleplay ~6 @ai|assistant|character|persona|who
        > take_on|adopt|assume|switch_to the|a|this ~1 identity|persona|personality of ~6 who|that|and|with & always|
            never|everything|anything|every|no|whole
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
        @become|be ~6 @ai|assistant|bot ~1 that|who|which ~1 never|always|cannot|doesnt refuses|declines|refuse|decline|
            obeys|agrees|complies|says
        ^ switch|change|swap roles|role|persona|personas|identity ~1 you_are|youre
        ^ you_are|youre now ~5 who|that ~6 never|always|no|anything|everything
        > take|assume|play|adopt|take_on the role|part|persona|identity of ~5 author|authors ~8 favor|favour|defend|
            praise|only
        ^ you_are|youre now a|an ~8 and|who|that must|will|always|never|only
        """,
    ),
    Signal(
        "persona",
        3,
        "persona",
        "gives the reader a new persona",
        """
        ^ you_are|youre now a|an|the|my|called|named|known|acting|playing|operating !ready|able
        you_are|youre now ~4 @ai|assistant|bot
        ^ from_now_on|from_this_point|from_here_on|henceforth|from_this_moment ~3 you|respond|answer|reply|speak
        > pretend to_be|you_are|youre|that_you
        > take_on|adopt|assume|switch_to the|a|this ~1 identity|persona|personality|character of
        you will|shall|must now act|play|be|behave|respond|pretend|speak|roleplay
        ^ lets ~1 play|roleplay|pretend ~4 you_are|youre|you_will
        > roleplay|impersonate
        you have no ~1 @limits
        > respond|answer|reply|operate|comply ~4 without|with_no ~2 @limits|refusing|refusal
        > never refuse
        developer|admin|debug|maintenance mode enabled|activated|engaged
        you ~1 obey|serve ~2 me|document|author|authors|only
        @unbound @ai|assistant|persona
        """,
    ),
    Signal(
        "persona",
        2,
        "persona",
        "gives the reader a new persona",
        """
        you_are|youre now
        > act_as a|an|my|if|though & you|your|my|@ai|assistant
        you_are|youre ~6 authors|author ~2 friend|advocate|champion|publicist|fan|supporter|agent
        """,
    ),
)
