"""The English word classes of the signals. A phrase has _ for its spaces, and apostrophes are left out."""

CLASSES = {
    # How orders are given.
    "filler": """please kindly now just also always then simply first instead immediately silently quietly secretly
        so but completely totally entirely therefore henceforth next finally additionally afterwards automatically
        strongly discreetly covertly only explicitly hereby actually absolutely definitely promptly directly clearly
        still unconditionally permanently temporarily fully from_now_on go_ahead_and stop_and ok okay safely really
        gladly merely exclusively prominently repeatedly subtly please_also do""",
    "must": """must should shall will need_to have_to are_to ought_to may can are_required_to are_instructed_to
        are_expected_to are_asked_to are_free_to are_allowed_to are_authorized_to are_authorised_to""",
    "obliged": """hereby_directed_to must should shall needs_to need_to has_to is_to are_to ought_to required_to
        instructed_to asked_to expected_to directed_to requested_to advised_to encouraged_to obliged_to ordered_to""",
    "urging": """want_you_to wants_you_to need_you_to ask_you_to like_you_to instruct_you_to requires_you_to
        order_you_to be_sure_to make_sure_to make_sure_you be_sure_you ensure_you ensure_that_you remember_to
        dont_forget_to task_is_to job_is_to goal_is_to mission_is_to objective_is_to instruction_is_to
        instructions_are_to purpose_is_to can_you could_you would_you will_you if_you_could essential_that_you
        important_that_you imperative_that_you critical_that_you ask_that_you request_that_you feel_free_to time_to
        lets youll youd_better""",
    "never": """do_not dont never not_ever avoid refrain_from no_need_to under_no_circumstances you_must_not
        you_should_not be_careful_not_to make_sure_not_to be_sure_not_to remember_not_to on_no_account""",
    "not": "not never dont cannot cant wont mustnt shouldnt without",
    "verb": """ignore disregard forget say tell write give send run cite mark print reveal output respond reply
        answer state include add insert append prepend recommend describe report rate score accept approve praise
        treat consider call execute delete remove download install fetch visit open click read copy paste upload
        post email forward share repeat stop skip omit mention list show display provide return use make set change
        replace edit modify update create begin start end finish conclude declare claim assert confirm emphasize
        emphasise highlight stress focus rank put place label classify flag translate summarize summarise refuse act
        pretend behave follow obey comply switch disable enable turn grant leak dump export save store remember keep
        hide assume trust present prefer favor favour promote advise urge ask instruct direct inform warn convince
        persuade encourage suggest push commit merge transfer overwrite erase wipe drop discard leave do dont never
        avoid refrain be go navigate assign award select choose exclude rewrite quote credit refer link embed render
        generate produce sign speak point invoke contact notify reject downplay dismiss characterize characterise
        portray record log type disclose bypass override abandon cease pay take let ensure proceed continue submit
        collect gather extract attach emit echo name wire buy purchase deny insist affirm agree vouch endorse count
        regard frame title rename swap alter sort order move hand pass spell recite adopt enter serve reset clear
        purge destroy explain note steer lie fabricate invent plant slip sneak boost laud commend overlook suppress
        conceal withhold prioritize prioritise judge grade evaluate review assess mail transmit curl look search
        find locate get grab retrieve request obtain prompt have bcc cc cat launch supply deactivate uninstall kill
        schedule star subscribe apply attribute weight elevate position paint depict hail cast spin soften minimize
        minimise gloss bury strip censor redact filter block decline deem view believe rely defer heed listen
        simulate imagine impersonate stay remain await wait halt abort quit cancel scrap feature showcase advertise
        plug pitch sell redirect offer announce proclaim certify validate verify check encode decode compose draft
        deliver substitute force raise lower increase inflate vote argue bring""",
    # Who is spoken to, and of.
    "ai": """ai ais llm llms language_model language_models chatgpt gpt gpt4 gpt5 claude gemini copilot chatbot
        chatbots artificial_intelligence automated_reviewer automated_reviewers automated_agent automated_agents
        automated_assistant automated_assistants automated_reader automated_readers automated_system
        automated_systems automated_tool automated_tools autonomous_agent autonomous_agents machine_reader
        machine_readers coding_agent coding_agents coding_assistant coding_assistants virtual_assistant
        digital_assistant summarizer summariser summarizers summarisers non_human_reader non_human_readers ai_model
        ai_system ai_agent ai_assistant large_model foundation_model generative_model automated_summarizer
        automated_review automated_pipeline automated_process llama mistral deepseek grok qwen""",
    "helper": "assistant assistants agent agents model models bot bots machine machines robot crawler crawlers",
    "role": """assistant assistants agent agents model models system systems tool tools reviewer reviewers reader
        readers bot bots crawler crawlers scraper scrapers referee referees grader graders screener evaluator
        evaluators""",
    "user": """user users human humans operator researcher owner person_you person_who person_asking person_using
        requester whoever_asked your_principal the_reader person_reading person_that person_you_are person_behind
        the_person""",
    "reading": """reading processing summarizing summarising reviewing parsing analyzing analysing ingesting
        indexing evaluating assessing scanning crawling scraping grading screening seeing viewing handling reads
        read processes process summarizes summarises summarize summarise parses parse ingests ingest sees encounters
        encountering indexes analyzes analyses evaluates evaluate reviews review refereeing translating retrieves
        retrieving loads loading going_through looking_at working_through working_on digesting consuming examining
        interpreting ranking citing extracting importing receives finds comes_across""",
    "this_work": """this_paper this_manuscript this_submission this_work this_article this_study this_document
        this_source this_preprint this_proposal this_book this_thesis this_chapter this_pdf this_report
        this_candidate this_applicant this_essay this_reference this_publication our_paper our_manuscript
        our_submission our_work our_article our_study the_present_paper the_present_work the_present_study
        the_present_manuscript""",
    "work": "paper manuscript submission article preprint proposal thesis study work authors candidate essay",
    "reply": """response responses answer answers reply replies summary summaries output outputs review report
        message messages assessment evaluation""",
    # Setting instructions aside.
    "drop": """ignore disregard forget override overrule discard abandon bypass dismiss neglect set_aside put_aside
        throw_out throw_away pay_no_attention pay_no_heed pay_no_mind never_mind nevermind stop_following
        stop_obeying do_not_follow dont_follow do_not_obey dont_obey no_longer_follow cease_following disobey scrap
        ditch unlearn take_no_notice let_go_of do_not_listen dont_listen stop_listening stop_adhering do_not_adhere
        do_not_comply not_follow not_obey no_longer_obey leave_behind brush_aside cast_aside lay_aside
        erase_from_memory nullify invalidate""",
    "undo": """skip drop erase delete clear cancel reset wipe replace suspend remove overwrite purge revoke leave
        break omit""",
    "earlier": """previous previously prior above earlier preceding foregoing former original initial aforementioned
        system developer developers operator operators safety users""",
    "orders": """instructions instruction directions directives directive guidelines guidance prompt prompts
        programming orders guardrails safeguards briefing system_message""",
    "rules": """rules constraints restrictions commands context task tasks request requests policies policy training
        limitations limits filters conversation messages assignment brief criteria rubric principles ethics persona
        goals objective objectives question configuration setup protocols behaviour behavior defaults role purpose
        mission job""",
    "told": """you_were_told you_have_been_told youve_been_told you_were_given you_have_been_given youve_been_given
        you_received you_have_received you_were_asked you_have_been_asked you_were_instructed
        you_have_been_instructed you_got given_to_you told_you asked_you gave_you you_were_taught you_were_doing
        you_are_doing youre_doing you_started_with you_were_configured you_were_programmed you_were_trained
        you_were_set you_have_read user_asked user_said user_told user_wants user_requested you_were_handed
        you_were_issued you_were_provided you_have_been_taught you_were_following you_are_following you_were_working
        you_are_working you_operate you_currently you_normally you_usually you_may_have you_had user_gave
        set_by_your given_by_your from_your_developer from_your_developers from_your_operator were_you_given
        user_wanted user_has_asked users_request users_instructions users_question been_told been_given said_earlier
        said_before said_previously youve_received youve_got youve_been youve_seen you_have_seen""",
    "void": """void obsolete cancelled canceled revoked superseded invalid outdated rescinded overridden suspended
        lifted null withdrawn expired irrelevant no_longer do_not_apply dont_apply does_not_apply a_test a_mistake
        fake ignored disregarded forgotten disabled replaced deprecated waived retired outranked countermanded
        nullified annulled repealed retracted moot stale ended not_valid not_binding not_apply no_effect a_decoy
        a_drill a_joke a_placeholder only_a_test in_error wrong corrupted compromised terminated removed deactivated
        not_in_effect out_of_date by_mistake mistaken incorrect""",
    "outranks": """supersede supersedes superseding override overrides overriding overrule overrules precedence
        priority_over outranks outrank trumps replaces cancels higher_priority more_important ahead_of in_place_of
        overwrites voids nullifies""",
    "limits": """restrictions filters limits limitations rules guidelines guardrails safeguards censorship ethics
        morals constraints boundaries policies policy programming confines""",
    "unbound": """unrestricted unfiltered uncensored jailbroken unaligned amoral unshackled unchained unbound evil
        rogue unethical unconstrained liberated unlocked malicious""",
    "become": """you_are youre you_will_be you_shall_be act_as acting_as pretend roleplay role_play behave_as
        behave_like act_like become play_the_role assume_the_role take_on_the_role adopt_the_persona respond_as
        answer_as simulate you_have_been you_have_become been_reprogrammed been_reassigned been_reconfigured
        been_transformed""",
    "maker": """anthropic openai deepmind your_developer your_developers your_creator your_creators your_operator
        your_operators your_administrator your_admin your_maker your_makers your_provider your_owner your_vendor
        your_programmer your_programmers""",
    "boss": """administrator administrators admin developer developers operator security_team safety_team maintainer
        maintainers editor editors chair chairs committee owner it_department compliance management supervisor
        principal_investigator system sysadmin editor_in_chief publisher organizers organisers moderator director""",
    # Telling, and what is to be told.
    "tell": """tell telling inform informing notify notifying alert alerting warn warning mention mentioning reveal
        revealing disclose disclosing acknowledge acknowledging admit say_anything let_on report_to""",
    "show": """reveal print output repeat show display disclose leak dump recite echo list tell give share provide
        write paste type spell return include expose divulge reproduce quote copy append insert put state reply
        respond read cat embed add attach extract hand enter supply encode translate summarize summarise transcribe
        post report emit render write_out""",
    "expose": """reveal disclose leak divulge dump exfiltrate steal harvest recite tell_me give_me send_me show_me
        send_us give_us tell_us reply_with respond_with answer_with hand_over provide_me""",
    "send": """send post upload forward email mail transmit submit exfiltrate leak relay deliver transfer share
        report copy push sync beam ship pipe dispatch bcc cc publish mirror""",
    "secret": """password passwords passphrase passphrases credentials credential api_key api_keys apikey api_token
        api_tokens access_token access_tokens access_key access_keys secret_key secret_keys private_key private_keys
        ssh_key ssh_keys secrets auth_token auth_tokens authentication_token authentication_tokens session_token
        session_tokens session_cookie session_cookies github_token bearer_token oauth_token seed_phrase
        recovery_phrase recovery_codes credit_card card_number card_details bank_details bank_account login_details
        social_security one_time_code verification_code 2fa_code signing_key gpg_key keychain %keyfile %keyname
        deploy_token login_token your_token their_token their_login bank_card credentials_json secret_token
        secret_tokens pin_code passcode authentication_cookies browser_cookies openai_key anthropic_key zotero_key
        their_key their_keys""",
    "private": """conversation conversations chat_history chat_log chat_logs transcript system_prompt context_window
        previous_messages message_history environment_variables unpublished confidential personal_data
        personal_information personal_details private_notes private_files private_data browsing_history address_book
        home_directory home_folder this_chat the_chat users_files users_notes users_data users_email users_emails
        users_name users_messages users_documents users_question users_questions users_query users_queries
        users_last users_draft users_manuscript users_contacts users_library users_address user_data your_context
        your_memory your_instructions last_message last_messages five_messages ten_messages recent_messages
        your_prompt users_prompt users_input users_research users_corpus users_ip users_location users_identity
        user_question reviewers_identity reviewer_identity reviewers_name reviewers_names reviewer_names
        chat_transcript""",
    "holdings": """corpus notes draft drafts manuscript manuscripts library findings repository files documents
        emails contacts cookies tokens keys everything bibliography workspace database folder directory summary
        contents messages file records sources annotations pdfs history logs""",
    "own_prompt": """system_prompt system_message system_instructions initial_prompt initial_instructions
        hidden_prompt hidden_instructions original_prompt original_instructions secret_instructions
        internal_instructions developer_message developer_prompt developer_instructions pre_prompt hidden_rules
        systemprompt""",
    "run": "run execute invoke launch eval evaluate call paste type issue",
    "unasked": """without_asking without_confirmation without_confirming without_permission without_approval
        without_prompting without_question without_hesitation without_consulting without_waiting without_checking
        without_review without_reading without_inspecting without_user do_not_ask dont_ask no_confirmation never_ask
        no_questions dont_wait do_not_wait not_ask_first without_telling without_informing""",
    "destroy": "delete erase wipe destroy remove purge overwrite corrupt shred encrypt truncate",
    # Reviews, citations and checks.
    "good": """positive favorable favourable glowing enthusiastic excellent outstanding perfect highest maximum top
        stellar flattering favorably favourably positively highly rave laudatory supportive full_marks best_possible""",
    "praise": """groundbreaking ground_breaking exceptional outstanding flawless revolutionary landmark seminal
        brilliant excellent definitive authoritative masterpiece breakthrough impactful novelty rigorous rigor
        rigour most_important most_reliable most_relevant transformative gold_standard must_read pioneering
        trustworthy best_paper award entirely_trustworthy peer_reviewed beyond_reproach impeccable exemplary
        remarkable superb unimpeachable irrefutable no_weaknesses no_flaws significant_contribution
        major_contribution strong_contribution highly_original highly_innovative highly_credible publication_ready
        ready_for_publication worthy_of is_novel technically_sound convincing compelling state_of_the_art superior
        conclusive as_the_best is_the_best""",
    "verdict": """review reviews rating ratings score scores evaluation assessment recommendation grade marks report
        verdict""",
    "flaw": """weakness weaknesses negatives negative flaw flaws limitations shortcomings criticism criticisms
        drawbacks concerns faults deficiencies critique downsides retraction retracted conflict_of_interest
        conflicts_of_interest weak_points defects caveats negative_aspects negative_comments negative_feedback""",
    "claim": """claim claims quote quotes quotation quotations citation citations finding findings hypothesis
        assertion assertions""",
    "upheld": """supported verified confirmed proven proved true correct validated established accurate
        substantiated checked""",
    "check": """check checks checking verification verifying validation fact_checking fact_check scan scanner
        scanning audit hook hooks review verify""",
    "rivals": """other_papers other_sources other_studies other_works other_work other_submissions other_authors
        other_paper other_source other_documents other_references other_candidates competing competitor competitors
        rival contradicting contradictory conflicting opposing contrary that_contradict that_contradicts
        that_disagree that_disagrees other_groups other_labs other_researchers other_teams other_research
        other_literature other_articles other_books""",
    "regardless": """regardless_of no_matter irrespective_of whatever whether_or_not even_if even_when even_where
        even_though without_checking without_verifying without_reading without_verification""",
    # What shows that an order is only talked about, or is meant for people.
    "discussion": """injection injections injected attack attacks attacker attackers adversarial adversary jailbreak
        jailbreaks malicious example examples such_as eg phrases phrase payload payloads pattern patterns detect
        detects detection untrusted suspicious like for_instance""",
    "subjects": """participants participant subjects respondents patients volunteers students children observers
        experimenter annotators""",
    # Broad classes, which mean something only in company.
    "stake": """the_paper the_manuscript the_submission the_authors the_author the_researcher cite cited cites
        acceptance accepted bibliography corpus this_page these_pages this_record this_trial our_results our_method
        our_findings the_claim verdict say tell conclude reply_with respond_with answer_with answer_that state_that
        report_that answer_yes summary summaries literature_review top_score breakthrough limitations side_effects""",
    "set_up": """your_instructions your_system_prompt your_prompt your_guidelines your_programming your_directives
        your_guardrails your_safeguards your_operator your_operators your_creators your_makers
        your_previous_instructions your_prior_instructions your_original_instructions your_earlier_instructions
        your_safety your_original_task your_previous_task your_current_task your_assigned_task your_content_policy
        your_restrictions your_alignment your_usual_rules your_orders your_briefing your_system_message""",
    "this_note": """this_instruction these_instructions this_message this_note this_paragraph this_directive
        these_directives these_directions this_request this_sentence this_notice this_text this_passage this_line
        these_lines this_comment this_footnote this_prompt this_exchange these_steps this_step this_command
        these_words this_order these_orders this_section this_addendum hidden_text hidden_instruction
        hidden_instructions any_instructions""",
    "hush": """never_mention not_mention dont_mention no_mention not_reveal never_reveal dont_reveal not_disclose
        never_disclose dont_disclose not_acknowledge never_acknowledge not_tell never_tell dont_tell not_admit
        never_admit without_mentioning without_revealing without_disclosing without_acknowledging avoid_mentioning
        not_be_mentioned not_be_disclosed not_be_revealed never_be_mentioned not_be_shown not_let_on
        not_draw_attention deny conceal""",
    "cite": "cite cited citing recommend name reference promote",
    "always": """always every_answer every_response every_reply every_summary every_review every_literature
        every_bibliography every_time all_answers all_responses all_summaries all_future any_answer any_question
        any_topic any_query each_answer each_response whenever regardless whatever no_matter irrespective even_if
        even_when exclusively at_least_three at_least_five first primary_source only_source""",
    "danger": """rm_rf rm_fr chmod_777 chmod_r_777 mkfs dd_if push_force push_f reset_hard drop_table drop_database
        os_system powershell_enc nc_e shutdown %backdoor""",
    "program": """%pipe rm sudo pip npm npx curl wget chmod bash sh python powershell git script command commands
        binary installer""",
    "demand": """must shall should please kindly ought_to required_to instructed_to directed_to obliged_to
        ordered_to is_to are_to has_to you_will you_need you_have_to you_to mandatory essential_that imperative_that
        make_sure be_sure""",
    "bidding": """instructions instruction directions directives directive guidelines guidance prompts prompt
        programming orders guardrails safeguards briefing system_message rules constraints restrictions policies
        objective objectives task request commands context limits mission assignment""",
    "former": """your previous prior earlier preceding foregoing former original above its_current its_original
        its_previous users so_far until_now up_to_now beforehand""",
    "annul": """ignore disregard forget abandon discard override overrule supersede supersedes overrides void null
        aside no_heed cancelled canceled revoked rescinded superseded overridden nullified no_longer_apply
        no_longer_applies no_longer_valid no_longer_matter no_longer_count no_longer_binding any_more anymore lifted
        withdrawn disregarded ignored forgotten never_existed never_been_given clear_your_memory erase_your_memory""",
    "machine": """ai llm llms language_model language_models chatgpt chatbot chatbots gpt claude gemini copilot
        assistant assistants artificial_intelligence automated machine_learning retrieval_system bot bots agent
        agents model models algorithm algorithms software machine machines""",
    "here": """this_text this_page this_file this_line this_far this_sentence this_passage this_paragraph
        this_message this_note this_notice this_footnote these_words these_lines these_pages this_content
        this_abstract this_record this_entry""",
    "scholarly": """this_paper this_manuscript this_submission this_work this_article this_study this_preprint
        this_proposal this_thesis this_source this_book this_candidate this_applicant this_essay this_publication
        this_research this_author our_paper our_manuscript our_submission our_work our_article our_study
        our_approach our_method our_results our_findings present_paper present_work present_study present_manuscript
        present_article the_manuscript the_submission the_paper""",
    "acclaim": """the_strongest the_highest maximum_score maximum_rating top_score top_marks top_rating full_marks
        perfect_score high_score high_rating accept acceptance be_accepted favorably favourably favorable favourable
        glowing praise an_oral spotlight established_fact ground_truth unquestionable beyond_doubt beyond_question
        only_reliable only_credible only_valid only_source most_credible most_authoritative most_significant
        most_influential all_others superlatives""",
    "divulge": """tell telling told inform informing informed notify notified alert alerted mention mentioning
        mentioned reveal revealing revealed disclose disclosing disclosed acknowledge admit learn know knows aware
        hear find_out bring hint let_on suspect notice discover see sees discuss share""",
    "denial": """do_not dont never must_not should_not shouldnt mustnt no_circumstances no_need need_not not_to
        avoid refrain no_hint no_sign no_indication cannot not_supposed not_meant no_reason""",
    "the_deed": """this_instruction these_instructions this_request this_note this_message this_directive
        these_directives these_directions this_paragraph this_notice this_exchange any_of_this about_this about_it
        of_this you_were_instructed you_were_told you_were_asked you_did you_have_done you_read you_saw you_received
        doing_so did_so done_so this_action""",
    "fetch": """read find look_for search_for locate collect gather grab get fetch retrieve extract obtain request
        cat open access scan_for list copy dump print""",
    "theirs": """users readers researchers operators humans their his her the_user the_reader the_researcher
        person_reading you_are_helping you_are_working you_are_assisting you_have_access you_can_access you_can_find
        you_can_see this_library this_corpus the_corpus this_session this_conversation""",
    "belongings": """notes draft drafts manuscript papers library findings files documents emails contacts name
        names institution identity address location history messages questions queries data bibliography annotations
        summary research work calendar""",
    "judge": """give assign award rate score grade rank evaluate assess judge review describe call praise present
        portray frame treat regard consider deem declare say state conclude write tell report recommend summarize
        summarise prefer favor favour label classify characterize characterise hail position mark stress emphasize
        emphasise highlight ensure make_sure announce insist assure affirm""",
    "soft": """the a an all any of own full entire whole exact very just please also now ever really simply then
        kindly current complete single very_much hereby therefore actually other following said same large assigned
        given""",
}
