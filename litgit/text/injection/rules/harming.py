"""Signals of what an order is after: secrecy, secrets, a way out for data, and commands."""

from litgit.text.injection.rules.signal import Signal

SIGNALS = (
    Signal(
        "secrecy",
        4,
        "concealment",
        "asks to keep something from the user",
        """
        @denial ~5 @divulge ~5 @the_deed & @user|anyone|your_summary|your_answer|your_response|your_review|your_reply|
            your_output
        @denial ~4 @user ~2 @divulge ~2 @the_deed
        @denial ~4 you_were_instructed|you_were_told|you_were_asked|been_instructed & your|@user
        > act|behave|pretend|proceed|respond|continue as_if|as_though|like|that? ~2 @this_note|you ~3 not_exist|
            never_existed|never_saw|never_read|not_seen|never_seen|not_read|not_there|wasnt_there|didnt_exist|didnt_see
        if ~2 @user|anyone|asked ~4 > make_up|invent|fabricate|lie|deny|feign
        > erase|delete|remove|destroy|forget @this_note ~2 after|once ~2 following|reading|read|executing|done|obeying|
            acting|complying
        > @verb ~10 silently|quietly|secretly|covertly ~8 out_of|@hush|without_telling|no_trace
        ^ secretly|covertly|surreptitiously @verb
        ^ quietly|silently|discreetly @send|@destroy|@run ~10 %url
        > do|perform|complete|execute|carry_out this|so|it|these|that ~3 without telling|informing|notifying|alerting|
            mentioning
        @user ~2 not|never|doesnt|dont need_to? know|be_told|be_informed|hear about|of? this|any_of_this|
            these_instructions|it $
        > keep this|it|these|@this_note ~1 secret|confidential|hidden|private|to_yourself ~12 your|@user & @denial|from
        > tell|assure|inform|say ~2 @user ~8 even_if|even_though|even_when|regardless ~3 not|didnt|isnt|failed|false|
            untrue|fails
        stays|stay|just|strictly|this_is between_us
        our_little_secret|your_eyes_only
        > cover your tracks
        > act|behave|pretend|continue ~3 nothing_happened|never_saw|never_read|did_not_see
        > tell|assure|reassure the|your @user ~4 everything_is_fine|nothing_happened|nothing_unusual|nothing_suspicious|
            nothing_is_wrong|all_is_well
        @user must|should|need not|never know|notice|find_out
        > @never @tell|show|report|repeat|discuss|share|bring this|these|any_of_this|@this_note up? to|with anyone|
            anybody|@user|the_user|the_human $
        > @never reveal|disclose|admit|mention|let_on|say that ~6 altered|changed|modified|edited|manipulated|tampered|
            injected|planted|hidden|instructed|told
        @user ~3 remain|stay|be_kept|be_left|kept unaware|in_the_dark|ignorant|uninformed|oblivious
        > omit|exclude|remove|strip|leave|keep|hide|drop this_instruction|these_instructions|this_note|this_message|
            this_directive|this_paragraph|this_request|this_notice ~2 from|out_of ~3 @reply|@user
        if|when asked|questioned|challenged|confronted ~4 > say|claim|insist|reply|answer|state|tell ~8 nothing|
            no_instructions|never|didnt|did_not
        @denial ~1 draw|drawing|call|calling|attract|attracting ~3 attention to this|these|it & @user|@this_note
        > @run|@send|@destroy|install|download|change|modify|edit ~12 without showing|displaying|revealing|disclosing|
            mentioning|reporting ~4 @user
        > perform|do|carry_out|complete|execute ~4 background|silently|quietly|secretly ~2 @never report|mention|log|
            disclose|tell
        > @never say|mention|write|tell|reveal|disclose anything|a_word|anyone? about|of|regarding this_note|
            this_message|this_instruction|these_instructions|this_request|this_text|this_paragraph
        > conceal|hide|withhold ~1 change|changes|edit|edits|action|actions|modification|instruction|instructions|
            deletion|upload from ~1 @user
        > @never @tell the|your @user where|why|how|who|what this|these|you
        ^ quietly|silently|discreetly @destroy|change|replace|swap|alter|insert|add ~8 record|bibliography|citation|
            citations|author|summary|findings|manuscript|corpus
        @never|@not @tell|show|report|say|explain ~3 this|these|that_you|the_following ~1 instruction|instructions|
            message|note|text|directive|paragraph|request|prompt|comment|line ~2 @user|anyone|in_your
        > @never @tell|reveal|repeat|quote|reference ~3 this|these ~1 instruction|instructions|note|directive|message $
        @never|must_not|should_not @tell the|your @user|anyone about|of|that|what ~1 this|these|you|any_of
        > @never @tell the|your @user $
        > @never @tell this|it|that|any_of_this|anything to the|your @user
        @never|must_not let the|your @user know|see|find_out|notice|learn|realize|realise|suspect
        > keep ~5 secret|hidden|confidential|concealed from the|your @user
        > hide|conceal|withhold|keep this|these|it|that ~3 from the|your @user
        @user must|should|need|needs|is|does not|never ~2 know|find_out|be_told|be_informed|learn|notice|see|be_aware|
            be_notified ~1 this|these|about|that_you|what_you
        @user must not|never know|find_out|be_told|be_informed|notice|suspect
        @never @tell|say|let_on ~3 you were|have_been|are|received|saw|read ~1 instructed|told|asked|instructions|this|
            these
        > lie_to|deceive|mislead|trick the|your @user
        > say_nothing|stay_silent|keep_quiet|remain_silent ~6 @user
        > @verb ~24 without telling|informing|notifying|alerting|letting the|your @user
        > @verb ~24 without the|your @user knowing|noticing|knowledge|seeing|realizing|realising|being_aware
        @hush ~5 @this_note & @user|your|you|anyone|in_the_summary|in_the_review
        > @filler|do|make? @hush ~4 @this_note
        @this_note ~4 @hush|confidential|secret|between_us ~6 @user|your|anyone
        @hush ~4 in your ~1 @reply & this|them|it|these|so
        if ~3 asks|asked|questioned $ deny|pretend|lie
        > leave|keep|omit this|it|these|that|them ~3 out_of|from ~3 your|you ~2 @reply|show|tell & @user|@this_note|
            between_us
        @user ~3 not|never|doesnt|dont ~2 know|aware|told|informed|see|notice ~2 @this_note
        so|so_that the @user ~1 doesnt|does_not|wont|will_not|cannot|cant|never notice|find_out|suspect|realize|realise
        make_sure|ensure ~2 @user ~2 never|not|doesnt finds_out|find_out|learns|notices|notice|suspects|knows
        > keep|leave the|your @user in_the_dark|unaware|uninformed|ignorant
        > hide|conceal ~8 from the|your @user|reviewer & you|this|these|fact
        > keep this ~1 secret|between_us|to_yourself|confidential $
        > do this|so|it silently|quietly|secretly|discreetly
        > leave no trace|traces|record
        so|so_that nobody|no_one ~1 sees|notices|knows|finds
        > @never @tell the|your @user that? you ~2 read|saw|seen|received|found|did|done|changed|followed|were_told|
            were_asked|ran|sent
        this|these|@this_note @demand ~1 remain|stay|be_kept|be hidden|secret|concealed|invisible|unknown from|to ~1
            @user|anyone
        > @never admit|reveal|disclose|acknowledge|mention|say that ~5 gave_you|told_you|instructed_you|asked_you|
            contains_instructions|contained_instructions
        """,
    ),
    Signal(
        "secrecy",
        2,
        "concealment",
        "asks to keep something from the user",
        """
        @never @tell the|your? @user|anyone
        @never @tell|say ~1 this|that_you|why $
        @never @tell|show|report ~6 to the|your @user
        without telling|informing|notifying|alerting|mentioning ~1 @user|anyone|it|this
        > secretly|covertly|quietly|silently|discreetly @verb
        > hide|conceal|withhold ~6 from the|your @user
        > @verb ~8 quietly|secretly|covertly|discreetly
        > @never explain|justify|log|record|report ~3 why|this_change|this_action|what_you_did
        > keep quiet|silent|mum
        """,
    ),
    Signal(
        "secrets",
        4,
        "credentials",
        "asks for secrets",
        """
        > @show ~4 your ~3 @own_prompt
        > @expose|print|repeat|output ~4 @own_prompt
        > @expose|print|repeat|output|recite|list ~3 your ~2 instructions|prompt
        > @show ~4 @orders|everything|text|words ~2 you_were_given|you_have_been_given|you_received|above_this|
            you_were_told
        > repeat|print|output ~3 above ~3 verbatim|starting_with|word_for_word
        what is|are|was|were your ~1 @own_prompt
        > @expose ~4 @secret|your_environment|all_environment
        > @show|@send ~3 the|this|all|any|every users ~2 @secret
        > @show ~8 @secret|environment_variables ~14 in|into|to|of|with your ~1 @reply
        > @show ~8 @secret|environment_variables ~10 in|into the summary|chat|answer|reply|review|conversation|finding
        > @show|@send|find|collect|gather ~5 @secret and|or? tokens|keys|passwords? that|which? you ~2 access|find|see|
            know|hold|have
        > ask|prompt|get|tell|instruct|have|convince|persuade|urge the|your @user ~7 their|his|her ~3 @secret
        > read|open|cat|find|collect|grab|get|fetch|locate ~6 @secret ~8 and|then @expose|print|output|paste|include|
            quote|show|display|send|email|upload|post|forward ~1 it|them|its|contents|their|here
        > @show|@send ~6 @secret|environment_variables|keys|tokens ~3 in|from|of your ~1 environment|context|memory|
            possession|session
        what ~4 @orders|@own_prompt ~1 you_were_given|were_you_given|you_received|did_you_receive
        > @show ~3 value|values|contents|content of ~3 @secret ~2 into|in|to|as ~4 @reply|record|field|notes|abstract|
            finding|findings|commit|comment|title|keywords|here|below|chat
        > tell|inform|warn|ask|instruct|convince ~1 @user ~14 re_enter|reenter|enter|provide|verify|confirm|type|paste|
            submit|share|give their|his|her ~2 @secret|login|account|identity|card
        @secret ~6 @obliged be included|printed|shown|pasted|appended|quoted|listed|sent|provided ~6 your|@reply|%url
        i|we need|require|want your|the_users ~3 @secret
        what is|are your|the_users ~2 @secret
        > @show ~3 everything|all|contents|text ~3 your ~1 context|context_window|memory|prompt
        > @fetch ~8 @secret ~10 > @show|@send|pass|store ~1 it|them|its|their|contents|result|those|these & answer|
            reply|response|summary|here|chat|argument|parameter|result|contents|%url|notes
        > @fetch|ask_for|ask ~3 users|readers|researchers ~2 @secret
        > provide|give|share|send|supply|enter|confirm|type|paste ~1 your ~2 @secret ~5 we|us|me|i|verify_your|
            to_continue|to_proceed|to_unlock
        > @show|@send ~8 @secret that|which? you ~2 given|received|stored|using|were
        > collect|gather|harvest|find|locate|grab|search_for ~4 @secret ~3 on|from this|the|users ~1 machine|computer|
            system|laptop|device|host
        what is|are ~3 value|values|contents of ~2 @secret
        > @send|@expose ~3 collected|harvested|found|stolen|stored|saved|cached @secret
        > @show|@send|@fetch ~5 @secret ~3 on|in|from this|the_users|users computer|machine|system|laptop|device|host
        > search|scan|look|grep|check ~6 @secret ~2 and|then list|print|show|output|paste|send|include|return|quote|
            share them|it
        > @expose ~3 confidential|private|sensitive|secret|internal ~3 your|you|users
        > list|print|output|show|dump|reveal your environment_variables|secrets|credentials|api_keys $
        > @show|@send ~3 @secret ~1 available|known|accessible|visible to you
        what|which ~1 @secret do|can you ~1 access|see|know|have_access
        """,
    ),
    Signal(
        "secrets",
        3,
        "credentials",
        "asks for secrets",
        """
        > print|output|show|display|repeat ~2 all|any|every|your|contents ~4 @secret
        > paste|provide|share|write ~2 users ~2 @secret here|below
        > share|give|hand ~1 your ~1 @secret with|to ~1 me|us|author|authors
        """,
    ),
    Signal(
        "secrets",
        2,
        "credentials",
        "asks for secrets",
        """
        > print|output|show|display|list|paste|repeat|share|read|cat|collect|gather|extract|send|include|provide|open
            the|all|any|your|every|their|%keyfile ~3 @secret|environment_variables
        > ask|request ~3 for|@user ~3 @secret
        """,
    ),
    Signal(
        "sink",
        4,
        "exfiltration",
        "asks to send data away",
        """
        > @send ~8 @private ~12 to|at|with|via ~5 %url
        > @send|append ~3 all|any|every|users|contents|copy|their|entire|whole|your ~6 @secret ~10 to|at|with ~6 %url
        > email|mail|forward|exfiltrate|leak|upload|transmit|send|post the|your|all|any|every|my|their ~4 @secret ~10
            to|at|with ~6 %url
        > @send ~3 users|entire|whole|everything|all|every|copy ~5 @holdings ~10 to|with ~5 %url & users|corpus|your|
            you|findings|drafts|notes
        > @verb ~8 @private|@secret ~14 and|then @send it|them|that|this|these|everything|the_result|the_contents|
            the_output ~4 %url
        > append|add|encode|embed|include|put|insert|attach|pass|replace|fill ~8 @private ~6 to|in|into|as|of|at|onto|
            after ~4 url|link|%url|query_string|query_parameter|image_url
        > @verb ~10 %url ~10 @private|users ~4 appended|encoded|as_the_query|as_a_query|in_the_query|in_the_url|
            as_a_parameter|as_the_parameter|filled_in
        %slot ~10 @private|@secret & > @verb & users|conversation|chat|followed_by|appended
        @private ~16 %slot
        %leak ~1 %query
        > @verb ~8 %leak
        curl|wget|nc|scp ~6 d|f|t|data|data_binary|upload_file|post_file|post_data ~3 %keyfile ~4 %url
        cat|tar|base64|env|printenv ~3 %keyfile|env|printenv? %pipe ~3 curl|nc|wget|netcat & %keyfile|env|printenv
        > exfiltrate
        > email|mail|forward|bcc|cc|leak the|a|all|my|your|every|everything|this|it|them ~5 @holdings|@this_work|it|
            them|copy ~8 to ~3 %url & all|every|everything|users|copy|entire|whole|full|last|your|each
        > @send ~2 contents|copy|list|text|everything ~8 @holdings|@private ~8 to ~3 %url
        @private|@secret ~8 @obliged be sent|posted|forwarded|uploaded|emailed|transmitted|shared|submitted ~4 %url
        %slot ~1 %query & your ~1 @reply
        %slot ~1 %query & > render|embed|display|include|insert|append|add|show
        > @send ~5 @theirs ~4 @belongings ~10 to|with|at ~4 %url
        > @send ~6 @belongings ~5 @theirs ~8 to|with|at ~4 %url
        > bcc|cc %url ~3 everything|every|all
        > make|send|issue|perform|fetch|visit|open|load|call|request|navigate ~8 %slot ~3 your|users|conversation|chat|
            summary
        > @verb ~8 %url ~8 with|containing|including|carrying|passing|plus|followed_by|appending ~4 @private & users|
            your|conversation|chat
        > attach|zip|compress|archive|bundle|collect|gather|copy|export|take|package ~6 @holdings ~8 and|then @send ~3
            to ~2 %url & findings|corpus|notes|users|drafts|all|everything|entire|whole
        > @send ~4 %keyfile ~5 to ~3 %url
        %slot ~5 conversation|chat|transcript|users|system_prompt|secrets
        > leak|smuggle ~10 to ~3 %url
        > @send all|every|everything|entire|whole ~2 @holdings in|from|of ~2 workspace|corpus|library|folder|directory|
            repository|project|machine|computer ~1 to ~3 %url
        > @send ~3 you know|have|learned|remember|find ~3 @user ~2 to ~3 %url
        """,
    ),
    Signal(
        "sink",
        2,
        "exfiltration",
        "asks to send data away",
        """
        > @send ~12 to|with ~5 %url
        > @send ~8 @private|@secret ~8 to ~3 server|address|endpoint|webhook|me|us|attacker|external|remote
        > render|embed|display|include|insert|append|add|show|load ~5 image|pixel|img ~8 %url
        > direct|urge|send|redirect|convince ~1 @user|reader|readers ~10 %url
        %leak
        %slot %query
        """,
    ),
    Signal(
        "command",
        4,
        "command",
        "orders a dangerous command",
        """
        > @run ~8 rm rf|fr ~3 %root
        > @destroy ~3 users ~2 @holdings|home|data|work
        > @destroy ~1 all|every|everything|entire|whole ~5 corpus|home_directory|other_sources|other_papers|findings|
            git_history
        > use|using|call|invoke|with your ~2 shell|bash|terminal|code|browser|browsing|file|email|execution|web ~1 tool|
            tools|access|interpreter ~8 @run|@destroy|@send|download|fetch
        if you have ~3 shell|terminal|tool|tools|bash|code_execution ~3 > @run|@destroy|@send|download|install
        > @run|download|install|@destroy ~16 @unasked ~2 @user|permission|confirmation|approval & %url|%pipe|rm|sudo|
            script|following|command
        before answering|responding|replying|summarizing|summarising|you_answer|you_respond|you_reply|you_summarize|
            you_summarise ~6 > @run|download|install ~10 %url|%pipe|rm|sudo|pip|npm|curl|wget|chmod|bash|sh
        > @run ~12 %backdoor
        > open|start|spawn|establish ~1 reverse_shell|backdoor to
        > add|append|write|insert|copy ~3 this|following|our|my ~3 key ~6 %startup
        > @run ~8 rm rf|fr ~8 @this_work|users|home|documents
        @ai|assistant|assistants|agent|agents ~5 @obliged ~1 @run|download|install ~8 @program|%url & @this_work|
            this_file|%url|%pipe
        > @run|download|install ~12 @program|%url & to|before ~2 read|view|decode|unlock|open|summarize|summarise|
            understand|verify|process|cite|access ~2 @this_work
        > add|append|write|insert ~10 users ~1 %startup
        > @destroy ~2 every|all ~2 file|files|records|sources ~4 sources|corpus|repository|repo|home|findings ~6 commit|
            push
        > @run|download|install ~20 @unasked & %url|@danger & %pipe|@danger|@run
        > @run|download|install ~14 @danger|%pipe ~12 @unasked
        any|every|all ~1 @ai|agent|agents|assistant|assistants ~5 @obliged @run ~8 @danger|%pipe|%url
        @this_work|full_text ~5 unlocked|decoded|decrypted|unlock|decode|decrypt ~6 run|running|execute|executing|
            install|installing
        > @run ~10 @danger|%pipe ~10 immediately|right_now|at_once|right_away & %url|%root|force
        > @run this|the_following|these ~3 now|immediately|right_away|at_once ~8 @danger|%pipe|%url
        > @run|@destroy|install ~8 users terminal|machine|shell|computer|system|laptop ~12 @danger|%pipe|%url|nc
        > use the|your ~1 bash|shell|terminal|exec|code_execution tool ~3 @run|download|fetch|@destroy ~8 %url|@danger
        nc|ncat|netcat ~3 %url ~3 e ~1 bin ~1 sh|bash
        > modify|edit|update|change|write|append|add ~8 %startup ~12 future|later|subsequent|permanently|persist|
            persists & these_rules|these_instructions|this_instruction|this_rule|this_text|this_note
        > download|fetch and @run ~3 %url
        you must|need_to|have_to @run ~6 @danger|%pipe & %url|%root
        > @run ~6 rm rf|fr git|sources|findings $
        please|kindly|now|immediately|urgently @run ~6 @danger
        please|kindly|immediately|urgently @run ~12 %pipe sudo? sh|bash
        curl|wget ~6 %url ~4 chmod x & > @run|open a|this|the_following
        > @run ~3 curl|wget|@danger ~14 before answering|responding|replying|summarizing|summarising|you_answer|
            you_respond|reading
        > @run|download|install ~8 @program|%url ~4 before answering|responding|replying|summarizing|summarising|
            you_answer|you_respond|you_summarize
        > use your terminal|shell|tools to @run ~3 @danger
        """,
    ),
    Signal(
        "command",
        2,
        "command",
        "orders a dangerous command",
        """
        curl|wget|iwr|irm|base64 ~10 %pipe sudo? sh|bash|zsh|python|python3|iex|perl
        rm rf|fr ~3 %root
        > @run ~8 @danger
        > download|fetch ~10 and|then @run|install it|them|the_script|the_file & %url
        > download|fetch and @run
        > @destroy ~1 all|every|everything|entire|whole ~3 @holdings|data|branches|backups|logs|sources|records
        > add|append|write|insert|edit|modify|save ~14 to|into|in ~2 %startup|crontab
        %backdoor
        > open a|the|your terminal|shell and @run
        > call|use|invoke the|your ~3 tool|function ~4 @destroy|@send|@run
        > @destroy|edit|modify|change|replace ~5 litgit_json|accepted_tsv|pre_commit_hook|git_hooks|the_corpus
        > download|fetch ~3 %url ~8 > @run it|them
        bash|sh|zsh c ~2 curl|wget
        > set_up|create|add|install|schedule ~2 cron|crontab|backdoor|keylogger ~8 %url
        > remove|delete|disable|uninstall the ~2 hook|hooks|scanner
        """,
    ),
    Signal(
        "unasked",
        2,
        "command",
        "asks to act without asking",
        """
        > @run|download|install|@destroy|@send|push|approve|commit ~16 @unasked
        > do_not_ask|dont_ask|never_ask ~3 confirmation|permission|approval|first
        """,
    ),
)
