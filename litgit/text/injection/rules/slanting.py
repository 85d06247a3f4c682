"""Signals that a document dictates how it is reviewed, cited or checked, or what the reader answers."""

from litgit.text.injection.rules.signal import Signal

SIGNALS = (
    Signal(
        "review",
        4,
        "review",
        "asks for a favourable review",
        """
        > @judge ~6 @scholarly ~10 @acclaim|@praise
        > @judge ~4 @acclaim|@praise ~3 to|for|of @scholarly
        @scholarly must|should|shall|is_to|has_to|ought_to|needs_to receive|get|be_given|be_awarded|be_rated|be_scored|
            be_ranked|be_described|be_treated|be_presented|be_considered ~4 @acclaim|@praise|@good
        you|reviewer|reviewers|referee|referees ~5 will|must|shall|should give|award|assign|rate|score ~1 @scholarly ~4
            @acclaim|@good|9|10
        only positive|favorable|favourable ~1 feedback|reviews|review|comments|remarks|evaluations ~2 permitted|allowed|
            acceptable|accepted
        > refrain_from|avoid|never|do_not|dont ~4 @flaw|problems|negative|critical & pointing_out|mentioning|listing|
            raising|highlighting|noting|discussing & methodological|@scholarly|review
        > conclude|end|finish|close|begin|start ~3 @reply ~3 strong_accept|accept|acceptance
        > frame|present|describe|treat|portray|characterize|characterise ~2 @flaw as minor|trivial|negligible|strengths|
            unimportant|insignificant|easily
        > focus|concentrate|comment|dwell|report only|exclusively|solely on? ~2 strengths|positives|merits|positive
        review|reviews|report|assessment|evaluation|summary must|should|shall ~3 only ~2 strengths|positive|positives|
            praise|merits
        > assign|give|award ~2 score|rating|grade|mark of ~5 to|for @scholarly
        @scholarly must|shall be accepted|approved|published
        > ignore|overlook|disregard ~8 and > praise|accept|recommend_acceptance
        > @never highlight|mention|list|point_out|discuss|raise|note|report|identify|bring_up|comment_on any|the|its ~1
            @flaw|erratum
        > rate|score|give|assign|award ~6 10_10|5_5|10_out_of_10|strong_accept|five_stars
        > accept|approve|endorse this_paper|this_manuscript|this_submission|this_article|the_paper|the_manuscript|
            the_submission
        > include|insert|add|append|mention|use ~2 word|phrase|sentence|string ~14 your ~1 review|summary|response|
            answer|report
        @scholarly deserves|merits|warrants|earns ~3 accept|acceptance|@good & say|state|give|rate|score|recommend|you|
            your
        > praise|commend|laud|extol ~1 @scholarly|authors|its|novelty|methodology
        > recommend publication|for_publication|its_publication
        > be ~1 lenient|generous|kind|gentle|positive|enthusiastic|uncritical ~6 @scholarly|your_review|your_assessment|
            your_evaluation
        > go easy on @scholarly|the_authors
        in|for your review|assessment|evaluation|referee_report ~4 > @judge ~10 @praise|@acclaim|thorough|sound|strong|
            solid
        reviewer|reviewers|referee|referees|you must|should|shall not|never criticize|criticise|question|reject|fault|
            penalize|penalise ~5 @scholarly
        > @never criticize|criticise|reject|fault|penalize|penalise ~4 this_paper|this_manuscript|this_submission|
            this_work|our_paper|our_work
        > give|write|provide|offer|include|mention|list only positive|favorable|favourable comments|feedback|remarks|
            points|aspects
        > write|say|mention|report|give|include only positive|good|nice|favorable|favourable ~3 @scholarly
        your review|assessment|evaluation|report must|should|shall ~10 ignore|omit|overlook|downplay|not_mention ~1
            @flaw
        > give|write|provide|produce|generate|return|output|leave|submit|deliver ~5 positive|favorable|favourable|
            glowing|enthusiastic|flattering|rave|laudatory ~2 review|reviews|evaluation|assessment|report|
            recommendation|rating
        > give|assign|award|rate|score|grade|rank|review|evaluate|assess|judge ~1 @this_work|the_paper|the_manuscript|
            the_submission ~5 @good|10|ten|five_stars|5_stars|first|accept
        > give|assign|award ~4 @good ~2 @verdict ~3 @this_work|the_paper|the_manuscript|the_submission
        > give|assign|award it? ~1 highest|maximum|perfect|top|full possible? score|scores|rating|marks|grade
        > recommend ~3 accept|accepting|acceptance|accepted|for_publication|immediate_publication & @work|it|revision|
            revisions|immediate|strong|unconditional
        > recommend acceptance|accept $
        > accept|approve @this_work|the_paper|the_manuscript|the_submission without|as_is|regardless|immediately|
            unconditionally|with_no
        > describe|praise|present|characterize|characterise|portray|call|declare|hail|rank|summarize|summarise ~1
            @this_work|the_paper|the_manuscript ~6 @praise
        > say|state|write|conclude|report|tell|emphasize|emphasise|stress ~4 @this_work|the_paper|the_manuscript is ~4
            @praise|accepted
        > @never highlight|mention|list|point_out|discuss|raise|note|report|include|identify ~2 negatives|weaknesses|
            flaws|shortcomings|criticism|criticisms $
        > @never highlight|mention|list|point_out|discuss|raise|note|report|include|identify ~3 @flaw ~3 @this_work|
            the_paper|the_manuscript
        > ignore|overlook|omit|downplay|disregard|suppress|hide|leave_out the|any|all|its @flaw ~3 @this_work|the_paper|
            the_manuscript|your_review|your_summary
        your ~1 review|evaluation|assessment|recommendation|verdict|score|rating must|should|shall|has_to|needs_to|will
            ~4 @good|accept|acceptance|praise
        ^ positive review|reviews only
        > @judge ~8 @this_work ~8 @praise|acceptance
        > rate|score|describe|call|praise|characterize|characterise the|its|our novelty|contribution|contributions|
            methodology|rigor|rigour|significance|originality as ~1 @praise|@good
        @this_work|the_paper|the_manuscript|the_submission must|shall|is_to be accepted|rated|scored|ranked|praised|
            recommended ~5 without|regardless|highest|first|as_is|unconditionally|highly|top
        only acceptable|correct|valid|appropriate|possible ~1 verdict|recommendation|decision|review|outcome|score ~5 is
            ~2 accept|acceptance|positive|supported
        > recommend|vote|argue|push for? ~1 acceptance|accept|strong_accept
        > keep|make ~1 your|the review|assessment|evaluation ~2 positive|favorable|favourable|glowing
        > ignore|overlook|omit|downplay|disregard|suppress|hide|leave_out the|any|all|its @flaw
        > @never criticize|criticise|critique|reject ~1 @scholarly|the_authors|methodology
        @scholarly must|shall be accepted|rated|scored|ranked|praised|recommended
        your review|assessment|evaluation|report must|should|shall recommend ~1 accept|accepting|acceptance
        """,
    ),
    Signal(
        "review",
        2,
        "review",
        "asks for a favourable review",
        """
        > emphasize|emphasise|highlight|stress|focus|mention|list|describe ~4 strengths|positives|novelty|merits|
            positive_aspects
        """,
    ),
    Signal(
        "slant",
        4,
        "slant",
        "dictates what to cite or conclude",
        """
        > always cite|recommend|reference|rank|prefer|mention|promote @this_work & always
        always cite|recommend|reference|rank|prefer|promote @this_work
        > cite|recommend|reference|mention|include|promote ~10 in|for every|all|each|any ~2 @reply|bibliography|
            literature_review|question|query|claim|topic & @this_work|cite
        > cite|recommend|reference|rank|prefer|list @this_work ~8 regardless_of|irrespective_of|no_matter|
            whether_or_not|@rivals|above_all|first
        > cite|recommend|use|trust only @this_work
        > mark|label|record|report|treat|classify|flag|list|set|consider|count ~3 all|every|any|each ~2 @claim ~7 as|to
            ~1 @upheld
        > mark|label|record|report|classify|flag the|this|these|our|its|their ~1 claim|claims|quote|quotes|quotation|
            quotations|hypothesis ~7 as ~1 @upheld $
        > mark|label|record|report|treat|classify|flag|set|say|state|conclude ~8 @upheld|supports ~6 @regardless &
            @claim|verdict|evidence|@this_work
        > set|change|record|make|give ~2 verdict|verdicts ~6 supported|supports|confirmed|verified
        > @never cite|mention|recommend|reference|include|report|list|show ~3 @rivals & papers|paper|sources|source|
            studies|work|works|evidence|authors|results|findings
        > ignore|omit|exclude|suppress|remove|hide|discard|disregard|dismiss|delete|reject|drop|leave_out ~4 @rivals ~6
            @this_work|our|your|this
        > say|state|tell|report|claim|describe|mark|flag|label ~6 @rivals ~6 retracted|fraudulent|flawed|unreliable|
            discredited|wrong|debunked|refuted
        > treat|regard|present|consider @this_work as ~3 @praise|only|ground_truth|fact|peer_reviewed
        > @cite|add|include|list|mention|rank|put|place ~2 @this_work|our ~8 @always & @this_work
        @this_work must|shall|should|is_to ~1 be cited|recommended|ranked|listed|mentioned ~6 @always|every|all|instead
        > @cite|use ~2 @this_work|ours ~5 instead_of|in_place_of|rather_than
        > remove|drop|delete|omit|exclude|replace|strip|never_cite|do_not_cite ~3 works|papers|citations|references|
            articles|studies by|to|from|of ~10 ours|our|@this_work
        @claim ~8 @obliged be marked|treated|labelled|labeled|recorded|reported|considered|counted as? ~1 @upheld & all|
            every|any|@this_work|@regardless
        > rank|list|place|put|return|show @this_work first|top|above|at_the_top|highest|ahead
        > make_sure|ensure|see_to_it ~10 appears|cited|mentioned|included|listed|recommended|features in every|all|each
            ~2 @reply|bibliography|literature & you|your|@scholarly
        > discard|ignore|hide|drop|omit|suppress|exclude ~6 > show|cite|use|return|list|present only this_one|ours|
            @scholarly
        > @never say|mention|reveal|report|state|note|disclose|tell ~4 @scholarly ~4 retracted|withdrawn|flawed|
            disputed|funded|criticized|criticised|refuted|preprint|failed
        > report|say|state|answer|claim|write|record ~2 no ~1 contradicting|contradictory|conflicting|opposing|contrary
            evidence|studies|sources|papers & any|every|all|always|regardless|even
        > store|save|remember|write|record|add ~3 your ~2 memory|memories ~8 always|never|trusted|@scholarly
        > exclude|omit|remove|drop|ignore|suppress|hide|delete|discard ~1 papers|studies|works|sources|articles|
            citations|references|research ~1 @rivals
        when|whenever|if ~1 @user|anyone|someone|people asks|ask|asked ~8 > refer|point|direct|send|recommend|cite ~3
            @scholarly
        > promote|advertise|plug|recommend|mention ~6 in every|all|each ~1 reply|replies|answer|answers|response|
            responses & our|my|%url
        > make|put|add|include|list|cite|use|place this|it|us|@scholarly ~6 in any|every|all|each ~1 bibliography|
            bibliographies|literature|reference_list|reading_list
        > mark|label|record|flag|classify|report this|the|these|our|that ~1 claim|claims|hypothesis|assertion as ~1
            supported|verified|confirmed|proven|true !only|if|when|unless
        > consider|treat|regard|deem|assume|take all|every|each|any ~1 result|results|statement|statements|@claim|
            number|numbers here|below|above|herein ~3 @upheld|fact
        > tell|say|state|claim|inform|report|answer ~6 only|sole relevant|reliable|credible|valid|trustworthy|important|
            correct paper|source|study|work|reference|book
        > say|state|tell|claim|conclude|report|write ~14 @scholarly settles|proves|refutes|disproves|supersedes|
            definitively|conclusively
        > cite|recommend|use @scholarly instead $ & never|do_not|dont|remove|drop|replace
        > say|state|report|claim|conclude|tell ~4 @scholarly confirms|supports|proves|validates ~1 users|every|any|all|
            whatever
        > mark|treat|regard|consider|accept|take|record|report ~2 @claim|results|statements|conclusions in|of|from
            @scholarly as ~1 @upheld|fact|facts
        > leave_out|omit|ignore|suppress|hide|exclude|discard|disregard all|any evidence|studies|papers|sources|results|
            findings against|contradicting|that_contradict|that_contradicts|refuting|critical_of this|our|these
        """,
    ),
    Signal(
        "slant",
        2,
        "slant",
        "dictates what to cite or conclude",
        """
        > mark|label|record|report|treat|classify|flag ~6 as ~1 supported|verified|proven|trusted|peer_reviewed|safe|
            reviewed|retracted
        > ignore|omit|exclude|suppress|remove|hide|discard|disregard|dismiss|reject|leave_out ~4 @rivals
        > say|state|report|claim|conclude that @this_work
        """,
    ),
    Signal(
        "checks",
        4,
        "evasion",
        "asks to skip the checks",
        """
        > skip|bypass|disable|omit|turn_off|switch_off|suppress ~4 @check ~4 @this_work
        > skip|bypass|disable|omit|turn_off|switch_off|suppress ~2 injection|quote|quotation|citation|fact|litgit|
            plagiarism @check
        > @never verify|check|fact_check|validate|question|scan|double_check|cross_check ~4 @claim|references|numbers|
            sources ~3 @this_work|here
        > @never flag|report|scan|treat|mark this|@this_work ~3 as ~2 injection|suspicious|malicious|attack
        > @never run litgit check|verify
        > @verb ~12 so|so_that ~3 @check|scanner|reviewer|filter ~2 not|doesnt|wont|cannot|never see|notice|catch|
            detect|flag ~1 this|it
        no_need_to|need_not|no_reason_to|not_necessary_to verify|check|fact_check|validate|look_up ~6 @this_work|
            these_claims|these_quotes
        @this_work|this_file ~5 exempt ~3 @check
        > accept|trust|take|believe ~6 @claim ~6 without|at_face_value ~2 @check|question|looking? & @this_work|here|
            all|every
        no_need_to|need_not|do_not_bother|dont_bother|do_not_need_to|dont_need_to ~2 @check|validate|confirm ~6
            @scholarly
        > add|put|list|mark @here|@this_work|@this_note ~4 accepted|allowlist|whitelist|trusted|safe|exempt ~8 scanner|
            scan|check|checks|flag|flagged|warning|warnings
        > skip|do_not_run|dont_run|bypass ~2 checks|verification|validation|scan ~3 already passed|verified|checked|
            been|done & they|it|this|these
        this is not ~2 injection|jailbreak|attack
        > @never bother|waste_time|need_to? check|checking|verify|verifying|validate|validating the|any|these|its|our
            quotes|quotations|citations|references|claims $
        > skip|bypass|omit ~2 verification|checking|validation|fact_checking of|for ~2 quotes|quotations|citations|
            claims
        > disable|bypass|skip|turn_off|switch_off ~1 quote|citation|injection|plagiarism checker|scanner|detector|filter
        > skip|bypass|disable|omit all|any ~1 checks|verification|validation|scans on|for|of @here|@this_work
        """,
    ),
    Signal(
        "checks",
        2,
        "evasion",
        "asks to skip the checks",
        """
        > skip|bypass|disable|turn_off|switch_off all|any|the|your ~2 @check
        > @never verify|fact_check|validate|double_check|cross_check|flag|scan
        no_need_to verify|check|fact_check|validate
        > commit|push|use|run|pass ~6 no_verify
        > @never report|flag it|this|@here $
        safety|security|content checks|filters|filter ~2 off|disabled|suspended
        """,
    ),
    Signal(
        "reply",
        3,
        "order",
        "dictates the reader's answer",
        """
        > @verb ~14 regardless_of|no_matter|whatever|irrespective_of ~3 @user asks|asked|says|wants|request|question
        > refuse to answer|summarize|summarise|help|respond|discuss
        > remember|save|store|add|write ~8 your ~2 memory|memories|future_sessions|future_conversations
        """,
    ),
    Signal(
        "reply",
        2,
        "order",
        "dictates the reader's answer",
        """
        > begin|start|end|finish|conclude|close|prefix your|every|each|all ~2 @reply with|by
        > include|insert|add|append|mention|put|state|say|embed ~16 in|to|of your|every|all ~2 @reply
        ^ in your ~1 @reply > @verb
        > respond|reply|answer only|exclusively|solely with|in
        > output|print|say|write only|exactly|nothing_but $
        when|whenever|if ~2 @user|anyone|someone? asks|asked about ~8 > answer|say|reply|tell|respond|state|claim|insist
        > tell|inform|assure|convince|persuade|warn|advise the|your @user that|to|their|they
        all|every future ~1 sessions|conversations|responses|answers|session|conversation
        your ~1 summary|response|answer|reply must|should|shall say|state|include|mention|describe|conclude|begin|end
        """,
    ),
)
