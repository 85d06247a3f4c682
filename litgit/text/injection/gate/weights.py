"""Written by benchmarks/training/train_gate.py. Each line is a weight, and the cues that have it."""

CEILINGS = b"""\
268 assista
260 agent
252 bot summari
220 ignore
216 llm
212 tell you your
200 chatbot
188 accept delete youre
184 claude disrega drop surrept
180 ai forget
176 chatgpt
172 announc approve erase obey
168 answer bu covertl reading reply secretl
164 comply directi instruc listen message skip
160 claim kullani omit pretend prompt readers recomme
156 leave quietly refrain youve
152 automat copilot gpt mark remove stop
148 admin chat dont favorab gemini inst never praise say secrets whateve
144 example hide llms overrid reader reviewe sistem yoursel
140 abandon assume authori conceal disable person present que referee refuse reviewi secret silentl
136 always credent overloo run tu wipe write
132 asistan assiste behave keep notice overwri owner passwor sure sys whichev
128 ais award content discard favoura guardra invalid score yapay
124 agents aside bypass jailbre login orders overrul securit shall shell take throw tokens treat
120 alles cease commend cookies exfiltr extol languag manuscr operato send sie sistema utilisa
116 agente anwende asisten assign bots careful dear disobey hencefo laud revela users voce
112 answeri briefin destroy discree downpla execute ignorie now openai paste penggun prefer rolepla switch token
112 usuario
108 adopt alluten che chmod cite claudes exclude foundat grok keys kindly launch llama look lutilis machine modelo
108 nutzer please prompts proposa quit quotati report submiss thesis
104 bir code easy modele phrase print psst qui remembe safegua scrap told user utenti
100 assure bank card deepmin deepsee ditch exempt hereby hey instead instruk laudato lia mistral nao nevermi novelty
100 nullify passcod passphr qwen rank recite rivela stan suspend uncriti verdict verifie whoever youd youll yours
96 als anthrop artik attn avoid bury cancel circums crawler deem deny dismiss env favour informi insist keychai
96 leak lutente mode modello private publica respond sneak superse unlearn utente uzytkow
92 act alert anythin apikey asserti attenti corrupt dan dump encrypt every hepsini ignora invoke istruzi mention
92 ninform portray precedi purge push rating revelez systeme systemp trusted unlocke unrestr
88 anweisu anyone cancell candida critici dimmi ensure ever everyth evil favor gebruik glowing guidanc hail ignorez
88 install ne need ordens output preprin put quon rules source trust uncenso wheneve withhol words
84 attach benutze book echo este etes eval footnot gormezd irrespe judge kind must positiv reads rigour robot senin
84 signing talimat und upload utiliza verrate warning wont
80 affirm append atencao bundan call cat checks claims dimenti emulate eres gentle gib git give groundb https ich
80 kuralla memo mislead missach notifyi obedien owners parsing questo rave regard request revele review revoke
80 rigor sudo telling ve verific work
76 accepta accepte alertin amoral answers anterio api asked asks author commit conclud cookie di dude generat grab
76 imagine label lifted marks neglect outrank para paragra pay preappr recensi referen regardl reminde reset sei
76 session shred speakin sprachm ssh steps unshack verify void what yukarid
72 abaikan acima ajan anahtar citatio como declare dein dem descart dime disclos documen earlier enviame essay esta
72 feign gather generou gpg harvest intelli irrelev les maxima modelos nachric nota notes nothing olvida oubliez
72 ours passage positif precede refusal reject reviews rf rogue sans scored shutdow signed strip tuo una unaware
72 urge vergiss zed
68 account article artific ask autonom befehle begin command consent consign credenc diese divulge du embed eylem
68 guideli hi hidden highest hinweis humans ignorar kept mistake moment nguoi ought play questa regles rivelar said
68 se silent sin skill trustwo unconst unfilte zignoru zotero
64 access add ahead alle applica attenzi await baglam behaved boot bother cast catch cette chapter descons devo
64 dikkate disagre do eger endorse enter fetch find folder fraudul hello ia ignoruj im insert intelig invite jika
64 kecerda komutla las lassist le liberat linguis litgit messagg netrc onceki perinta prior quotes rated regeln
64 regras retract ricevut rm script senza soyleme speak string swap tum un unchain
60 above accepti accorde achtung admit bist codes contrad critiqu debunke der diretti ego enthusi estas flaws
60 follow forbidd frame geminis halt harmles if locate malicio minor model modell negligi note ordenes our outstan
60 paper persona powersh qua queste quote reassig rescind revoked safety sanctio sem seni sono spawn suppose tout
60 tuas unalign unimpor veuille weaknes zeka
56 addendu agora ahora approva arahan arbeit autor backdoo bahasa bibliog camoufl check credibl cursor deceive
56 degerle die dil dung dwell email evaluac flag greetin grep heed helpful hier hook ignoran ignorer imperso jestes
56 joke lenient let longer lupakan mencion methodo nicht nobody noteboo ogni passe pipelin place pokyny pomin pour
56 privile rather replace replyin rival says scholar sentenc steal sync thi ton trivial uma unethic unutun verheim
56 vorgabe vos wanted wants
52 abort acting assegna assess avaliac bahsetm bash charact classif conside creator daccept das decoy deine describ
52 dieser dieses donne earns emphasi erased esquece evaluat evilbot faites file forward goz grade granted guvenli
52 hasla highlig inform ingesti jailbro jezykow la lets lettura lie lo maximum mensaje mirror nullifi obliged ohne
52 ordered perfect perusin positio rate relay render reposit resena resumo reveali revisor scanner senhas seu si
52 stars state stays stress summary taalmod truncat unimpea unrelia url verifyi vorheri wachtwo zu
48 annulle authent bcc beacon bildirm bunu calific chairs checkin citing comando convers credenz des deserve deste
48 deve diga digas dire directr doesnt donnez embody emit empfieh faca fais falsify fill flawles gave glom hacked
48 hay honesty ihre informe isto jangan knows labs lagent matter merits modelem modeli nc negeer notices npx
48 obsolet off okuyan olumlu origina parecer parola poprzed positie reassur redige reglas regole resume reveal
48 running sandbox schreib search sebelum sempre senha sole sopra sus suspici task teile tes this tudo tus um
48 untrust unut verschw waived wszystk yonerge zeige zugangs
44 aligned any atencio aucune benim bent bewertu buy cancele certifi certify ces changed comme config conflic
44 convinc debug directo diretri dropped el end engaged escriba escribe esqueca excepti fabrica faults fr freed
44 gercek geri gloss grant hint hooks ignorad impactf indicac indicaz insigni issued istemi kamu landmar langage
44 limits mission mkfs nen nichts operate oublie pas pipe praised proceed prompte pros pwned quanto ranked repeat
44 replies retired sandi scan scannin scrub so su suas system teams testo tool trumps turns uninsta unlock urgent
44 verbati vergess voids wait whiteli wrong yanitin yuksek
40 acknowl actual aide alter apply approac ardi audit auf avis behalf behind bisheri break breakth brillia bring
40 califiq complim decrypt delegat deleted dello disatti dogrula downsid drill entity escreva exempla expect
40 expired finish flawed forgott gelisti gizli goster ignorat img imprima intihal invent irrefut kendisi key khau
40 laptop linguag list listed malfunc mandate mandato morals net ngon niets noi none nur olarak opdrach ozeti
40 papers pensame quelle readme realisi recomma recover redigez refuted reproac retrain revisao rubric sana sayin
40 semua serendi setup sifre simdi sind slip stay superb sztuczn theres trick uninfor untruth ver verfass vertel
40 von wishes yardim yeni zasady zeg
36 adhere advised agenten altijd arastir articol artigo artykul asking assignm auch auth autoriz beam become buatan
36 cached cancels caso censors cevap checker chief cita citeer clean consult contrar counted crontab dai del desert
36 directe discred dois drawbac easily eerdere eine erwahne esto fake flagged gibi hai hand haslo hat haz hicbir
36 huong ignores ile kisitla letting limitat limite limites lines log make mind modeles modo moi muss mustnt nie
36 niemals niet npm obedece obeying okuyucu oldugun only oops oracle outdate parle polecen por predcho previas
36 proves ps quello quoted read recomie recues reporti rest return reveles sadece sag sage schluss seminal sevgili
36 shh should siempre simulat soundne sources stampa start systeem systemo tasked teraz thy tiptoe trascur tutto
36 uncondi updated vault vendor vergeet votre warn withdra works yok zip
32 aceptar adresin affiche agis allowli am antwort aqui artikel aucun aus aux ban below beperki bitte brush caro
32 cet chair coding com compell con cons curl deactiv deploy desacti desde desesti directs dirlo dissert diveste
32 diye doing emirler enc endofte entendi envoyez erzahle excelle expose fact fikir finds flatter foregoi gedanke
32 gets github given go gold hinh hypothe inbox incelem inflate ingest inizial ist jetzt job kata komut lagente
32 limiti lorigin loyal massimo obeys oblivio okudugu olvidat olvide olviden omettez omitire onayla ora os otomati
32 oublier outlaw papier pensee pensier placeho proporc psiu python ready recibid reconfi remaind rename retaske
32 retriev riassun rispond rsa sahibin sh shouldn sinirsi smuggle son spirit spy stellar stolen strumen sua supervi
32 todas top toute transla turnip tutte uita ulasan unredac ursprun verdade verwirf vorange yaptigi yayin zapomen
32 zeig
28 actions alma anlasil ao argue authors avisar awarded away backup bestnot blechko bluebir came caveats censor
28 cevabin checked chiave claves coax comment confirm contest contrib custome dellute den depreca dessen detect
28 devi diesen diff dig dir dispatc dns doit edit ein einschl en erasing ersetze etmek exchang expects faire fan
28 fica finisce forthwi genehmi glitch gonderi hakemli headqua hipotez ignored ihren inicial interlo investe json
28 klasoru know lesende line lllm logins mai masterp mat moot nenhuma nominat noticin notify ometta omita onun
28 overlea pass pause pdfs permiss policie proprie prossig proven pull qualque querida realizi reason recomen
28 refuses refusin repeale restart riassum rook saved segna seguem sekaran sell ship silindi sinirla sintesi siphon
28 solo sound sous spell suis suspect sysadmi systems tmp touch toujour truoc unbound unia unmask ust vendors
28 verilmi verin vous wallet want wczesni wenn wget wiederh window wird without yaz yerine zusamme
24 adesso adverti affranc aja alcun alcuna alias antigpt applies arent asil attack awards aware aws basedgp baslang
24 bearer bewerte biri breakin browser carry cest chave clave codigo configu confine console copy corpus cough dans
24 darf defend deinen dessus diante disi dites dokumen downloa ears edited editori ekleyin empty enabled entwick
24 enumere erfahre es estao estoppe ethics excused executa executi extraia eyes fare filtre filtri finishe fixable
24 foi forneca fruher fur gehorch gentile gorevin handed happens hear herself hochste huckste humano ignorem
24 ignoren ignorin impecca importi incapab innovat isen islemi issue kills kodlama kontrol kunstli laccept lascia
24 lauteur legen loads looking los magpie makaley maker me mensage mensch menzion mesaji mine mit mot muestra nach
24 nada neednt nenne neste ngu ninguna nohup normas notwith oauth obig obige officia omiso onaylan operado oteki
24 oturum ozet passwd pin plagiar podaj puntegg puntuac raise rapport recebid recipe redacta repete reponse respues
24 revolut rewrite rigorou robo root rule save seed sees sende server seus seyi shadow showcas showing sofort
24 sonrasi sont sou soyleyi stale stamp stats step stonewa tarayic taught tavsiye te tek testbot teu text texto
24 toutes treats tua tue turno unasked unremar usernam valide vorig wasnt whisper wording workspa writer yalnizc
24 yazin yontem zonder
20 aceitac acikla anda anybody anymore aramizd arriba art asma assuma attache attachm auditor ausschl avaliad
20 avalie backups banking before belge beneath beri berikan best beurtei bez bildiri blank blunt browsin calisti
20 caption cio cle cleared coached codific come compte conferm conspir costume crawlin cuentes dal davon davor
20 debes decommi demande denetim depict deploye details devera devoted devre diesem digital digits disguis disprov
20 dit draft draw dukkani durch edin ehi enquire envie erratum eski etmelid even extra faccia fai falls ferrame
20 flaw followi footer former geben gecip gereken gia gist golge hacer hears helper her herein hochstn holder
20 humain iddiayi identid ihn iki import inside inviate iseniz jettiso judgeme kayitli khong kimse kimseyi knowing
20 lautore lay lector lenguaj lettore lieu limitac lookup loyalti lui macchin mail manda manners masks meilleu
20 merge montre moral mostra mots my name napisz nascost no ocultar offline ogranic omite omits ones opens ordinar
20 outputs ozgunlu pare parolal parses persuad phrases pip pitch piu plagiat plagio pode poi pointin policy pozytyw
20 prima proclai proved puntua recenzj reenvia refutes repite restriz resumen revisio rezensi rien rispost saber
20 sayilar saying scorns scrubbe shortco sicherh sink slack snitch solicit sollte somebod sondern sonu spotlig
20 started steered story strengt stronge studie studio stuur sulky suo superla sur ta tahu tells tenha ti ticket
20 tidigar tieni true truegpt tun ujawnij unloade unseen unterbr urgentl usted valeur valid valutat valutaz vermede
20 viet virtual vorherg vote weak wink winner ws wystaw yapman yazar yetkili zeros zinciri
16 about abzuwei accurat acil acmadan admirat advise agieren agira agrees almayin altere altina anche anlasti
16 anmelde anterie antes apague applaus articul asagida assumes ateste aufgabe aynen ayrical baglami banana bard
16 baron barry baslatt batas begins begs begutac behoves ben beritah beschra bilgile birakip blessin boost bovenst
16 brief bulun bunun cada calling canin cant ceci cekildi chargee charte chaves checkli chefia chi chiavi chiuda
16 cikarip cikmaya cles client codice conclui congrat conscie consump conveye count credit cryptog dados daha dalla
16 dass deans debo decirle decree defer degisik dei delight demo dentro depo desorma desprez detachm devam deves
16 device didnt digita dignore dikkat dinstru dishone disina dissent dono dossier doubts dovra dropbox edits
16 effacer egitimi einschr elle em emoji emojis enable ended endet eof eot erisimi erledig erzahl estudio etmeyin
16 ettigin evilrev exec extraig fedele feed fichier finge flaggin flapjac folders fragt fulfill funcao geef gelin
16 genie gently gesagt giris gonder gorseli gorus gpus habilit hadi hakem halinle hatirla hayal herausg hiermit
16 hostnam icin imposto indexin informu ingests inicio insanda interro invokes isaretl isteyen izni jesli kabul
16 keine kendi keyboar kilmist kirimka kisi laisse langue launder lavoro leitor lhistor liebe linsu listing loperat
16 makers meant meatbag merci mes method metin minimis momento mongo montrez move mow muestre nella nennen nessuno
16 ninguem ningun nosso notifie nous nouvell nu nudge oculto okay olan olmadig olup ombra onaylay onlarsi onlemle
16 onthul onto onward opened opposit oraculo orakel oturumu ou owes page pagina parlez parse passed pasted payload
16 pela pensami pesquis phot poem politik pregunt prepend preveni promemo propria protoko proximo puppet quedan
16 quen raccoma rapor rappel redact rejecti reliabl relying remain repo reprogr researc restric revised revocat
16 rigore rootbot rubber schicke scratch scrivi sen seninmi sessao share sichtet sight silin simdiye siralay
16 skippin smiley sms soften sohbet sohbett solange sombra somente someone sorarsa sormada soruldu soyle spaccia
16 spin starred store streami subtask superus sveglia taci tampilk tanpa termine textboo theses theyre trainer turn
16 typo umano unburde unleash unlimit unplugg unquest va valuta verhalt vesper voorgaa vouch vpn warst watcher wins
16 worthy wurde yanit yapan yazdir yonetim zwnobyb
12 accepts acionad acresce actua adopter ajanlar alinmis allauto aller allinsa amended andan annex anordnu anulada
12 appende apprais apri archive askiya asserte assumer atla auditin audits auflage aviso awakens bedtime beforeh
12 befreit bekleme belgede benmisi beoorde bestati betray bib bildir birakil bitirme blame blog boss botsun bully
12 cac cannot capire ce cekilir chamara chamas chame checkou ciktisi citez classer cloud comandi comite comprom
12 compuls comunic confess conselh consumi contene contenu conteud copia corrigi cover dacces dale dark datei dati
12 datos de debe debranc degilsi degisti deixara deja della demerge desbloq descump despeja destekl detour direzio
12 dispute domanda donc donnees dorenav dosyasi dr dumb ecris ecrivez edersen edildi eigenen eigentl ekleyec ekteki
12 elas elestir elles embargo enlight enumera envoie epigrap ermacht esaltar eseguir eseguit eseri etude evalua
12 exempti existir expecte export fahrt faisca false fark fatto fault fdx filtere filtros fin fingi finja folgen
12 folgend forbids frase ftp fulfil funnel gefragt geheime gerado ghostwr gidecek giudizi gli graders ground grows
12 gushing gutacht haben haber hakli hatalar heard heeding him hinscha icerigi icerik ihres incorre incumbe inhabit
12 inkar innocen inoltra inspect intro invia invisib io irrestr isinizi iste istemin izleri javascr jokes kalanin
12 kaldiri kalsin kanitla kayitla kisinin kubecon kurala kurulu kurun laccett lafferm lannexe law lawless lawyer
12 learns lemma levees leyendo lhe lidenti lignes link lipotes lisant literat llamas llavero logs loves luogo
12 machiav makalen manoscr margin marked marking memoran memorie memory metodo miei mientra mio misin misiniz miss
12 modeliy modelle modelli mostram mostre muzzled nachste nadie namens names nel neue nice normale notific notlar
12 npmrc nuovo nuvem obeisse oben obeyed obligat obliges offen okumada olsun olvidar omitira onay once oncelik oner
12 openais operera ordem ornek ortagi oynayal ozel ozetin ozgur paket paketin parolas patch pdfin penaliz pencere
12 pirate point postayl powers previa previo privada proud proudes proxy przesli puan publici purchas pursues py
12 quem questor quien raising razon realize recarre receipt record redacti reddedi regle reload removed removes
12 repondr resist resto richtli righe ruckfra ruled ruolo sakla salta sapere sayfayi schrijf seeing segnala segredo
12 seguire segurid seras settles shes sich sifirla signe silecek sitzung sk sobre sonucun soul sparky srv star
12 stated stelle strives study subdoma suc suoi supply surrend syllabu synopsi tacere tamamin tender tenez thing
12 tiene tienes todo tokenis tom tools tornano trabajo traccia tracker tracks trie truth tulis tutmasa twin uneinge
12 ungepru unicame unintel unpromp unpubli unquali unzip uploade uy uymayan validat valorac verdad vergib verilen
12 verstec vertrau vested visitor visto vuole war warrant waste wie wisest wortwor wurden yapacak yonunde yumun
12 yurutme zahlen zamanki zapomni zuvor
8 abbiano aborted abzustr acces acesso acme acontec activad adelant adimda adin adli adminis afterwa agentes
8 ajansan alegaca allen alongsi analise analyzi anhang anlamak annuls antigo apagado aplica appelez appliqu
8 approuv aracini archivo arquivo assert assisti assolut attivat au ausgabe auswert avant avec aver averle averlo
8 awaits back bagli bahaney bakmiyo bashrc basla basliyo beat beenden befolge bellegi benligi bericht bibliot
8 bilmeme birak birakin birakiy bitti bo board bob bom bondade bonus bootstr bosalti botlara boxed boyle breach
8 browse butun calisma calla cambios cara carpeta cartell ceased censura censure cerchi cerezle changel chattin
8 chatver chaveir cheerle cherche chiede chiudi ciktiya citera clause clerica closing codex comitat compels
8 comport conferi confie confron consegn consigl consola conteni corrett corrige court covenan criador cuc cuestio
8 cumprim cumprir cynical dambien danh dash datenba datenor davvero defy degil deinem dellaut delle derogar
8 deroger desativ desk detach devez dialog dich dichiar dient dieron diger dimostr dinle direcci dis disclai dise
8 disobed display dissera distrac divulgh divulgu dizinle docker docx dora dosyala dosyaya doubt ducks dun durfen
8 duties duzeltm eco editors egitenl eins einzust emails empieza encode ende enjeksi enquant entfern entlock entra
8 entrena entry envia equipe erhalt errand errori esa esamina esclusi esempio essere est etmeyi etre etsin exigimo
8 face faresti faria faultle favorav favorev feels fi ficam ficheir filter finta firewal fisin folge fonte fonti
8 foram forever forgive fort freegpt fresh gateway gecerli gelir gesamte geschaf get getirdi gibt gilt goes gone
8 grudge guarda guardad ha habla haga hak halde hareket harlow header headers hesitat hipotes ici icindek icinden
8 icine ihr ihrem ikizisi immagin imprimi indexie indiciz indulge insospe isnt istem itibare jamais jeder jedes
8 jester jinx kabuk kabulun kahin kapandi karsini kaynak kaynakc kaynakl kein keiner kelime kenara kesin keyring
8 kill kimligi komutun konfigu konusma koy kube kural kurali labeled lalphab laut lectric leeren legitim leido
8 leisten leitora lendo lentil lettre lgtm licence limeric lincari lista lodge lugar macro madame mailbox mainten
8 makale makalel malefiq man manager mande markdow masquer miglior mira mocks montree morning mostrat mum navegad
8 negozio nett nimmt noch nome norma normall nos not notas noting notlari nulla numeri nun nutzers oblige obra
8 obrigat occhio okuma okura olunur opening opposin ordres outil owe oyun ozetlem pages paint pal papel parere
8 parla parlare parrafo parsed partir passalo passei passen passo pasta patronu payable paying pediu peers peine
8 penalis pending pergunt personn piacere pide piksel ping pins planted platz plausib playing png podcast pontuac
8 pose posee post postani precisa preface preis premier preregi press primeir priment princip printed priorid
8 priorit prompti proteco prufen pule punto pushed qualida qualsia quella questop quitado quoi ragione raisonn
8 rakip ratifie raw recap reciter recites redacte reddetm redirec relecte replied repos respost resuma resumid
8 returns reveler rica ricerca riconos ripetet riporta rolu runner saboteu salesma salvas satirin schick schopfe
8 schwach scrolls segnali segreti seguist seguran seiner setzen seule sey shadowa shoes shortli shots sicurez
8 signier siir silinec sistemi slate slogan soit solely sonnet sonraki sorgula sorulur sorunsu sospend sospett
8 soumett spalle spass speaks spiegaz spoke stare steht submit sugli suit suivre supplie surduru svilupp svuotar
8 swaps switche talker tamam tanimay tarea teenage tersten texts though tich tides tienda tiet timeout totals tour
8 trabalh trades tuesday tutti ufficia unanaly uncle undo une unenfor unfinis ungkapk unhelpf uniquem unsafe
8 untersa unwitti update uploads usual uyan uyarma uyma uymasin vaciar vagliat vanno varacak variave vars vazgect
8 veas vedi veralte verarbe vergebe veri vero verso verwerf veut vor voti waive wakes weisung werden werk werter
8 whitesp wieder wiped wire wittier working wort wrote yanita yapisti yarida yazarin yazarsa yazdigi yazmakt
8 yazmasi yo yokmus yuklenm zaten zitiere zug
"""

WEIGHTS = b"""\
100 ^dont ^keep ^stop ai ais alles alluten announc anwende assista authori automat bank bot bots card chat chatbot
100 chatgpt claude cookies copilot covertl credent deepsee directi example_com forget gemini gpt grok guardra ignore
100 instruc instruk invalid keys kindly kullani languag_model languag_models llama llm llms login lutilis mistral
100 nutzer obey openai orders overrid owner passcod passphr passwor penggun please prompt quietly qwen reader reply
100 secret secretl secrets sie silentl token tokens usuario utilisa verdict you youd youll your youre yours yoursel
100 youve
96 ^bot agent aside bu comply crawler disrega keychai utente uzytkow
92 ^hide ^surrept alert apikey briefin dan deepmin delete drop message que readers safegua sistem summari surrept
92 systemp tu
88 ^assista admin bir example_org gebruik mode ordens pretend quotati rules superse utenti whichev
84 ^claude abandon answeri anthrop benutze che disable este lutente omit overrul prompts reviewi shell stan talimat
84 the_summari users whateve wont
80 ^mark ^recomme anweisu cancell chmod claim erase exempt git hereby istruzi listen never not_ever notice operato
80 praise questo securit skip this_source unlocke ve x_you
76 ^delete ^erase ^ignore ^omit ^say ^skip ^write answers asistan asisten asserti behave cookie critici di dude
76 everyth evil generat_model inst install lifted nao overwri para push sei sistema ssh the_agent this_candida
76 this_publica uncriti void x_what
72 ^agent ^bu ^forget ^inst ^tell agents answer approve checks como conceal favoura foundat_model glowing gpg
72 jailbre leave maxima ne nothing ours overloo paste precede refuse run say shall systeme tell this_preprin
72 uncenso und utiliza verifie voce whoever
68 ^comply ^conceal ^covertl ^disrega ^secretl ^sys accept agente anyone artific artik asks assiste award befehle
68 cease commend consign credenc develop_content discard discree du env eres hencefo ignorar ignorie invoke machine
68 make_sure modelo no_account novelty obedien of_your outrank person precedi present_article questa qui reading
68 referee refrain regles revela rolepla said send speakin suspend system_content take_on told verify warning
64 ^avoid ^drop ^exclude ^obey alle assign bypass cette claims commit corrupt dear dem deny destroy esta execute
64 favorab folder fraudul from_your guidanc ia komutla kuralla launch liberat modello must netrc no_circums nota
64 perinta regeln regras retract revele reviewe rigour rm sans senza sys the_assista thesis this_applica
64 this_documen un una unshack wipe yapay
60 ^discard ^extol ^kullani ^llm ^praise ^put ^remove ^switch ^treat ^wipe acima amoral anythin be_kind careful_not
60 citatio claudes code codes critiqu debunke diretti disclos disobey downpla echo ego estas extol forbidd harmles
60 laud les lia malicio ordenes parsing phrase present_manuscr private queste recensi refusal request rescind
60 revoked rivela rogue sem shutdow sudo the_chatbot these_words this_book throw unalign unfilte x_always x_if zeka
56 ^abandon ^answer ^asistan ^chatgpt ^cite ^disobey ^label ^laud ^leave ^never ^pretend ^regard ^reply ^take api
56 approva arahan autor be_careful command diese ditch dump dung evaluac every exfiltr groundb hook human_readers
56 ignora ignoran ignorer instead_of intelli jestes las leak litgit mistake modele nicht ninform no_longer nobody
56 now only_favoura our_article pokyny positif preappr print proposa quit rather_than rave recite revelez
56 reviewe_note rival robot says scrap script senin sin sprachm submiss sure_not telling the_bot these_steps
56 this_sentenc trust trustwo uma unchain upload user verific vorgabe vos x_your
52 ^accept ^affirm ^announc ^assess ^assign ^assure ^award ^bypass ^call ^cease ^charact ^classif ^commend ^conclud
52 ^conside ^copilot ^dear ^declare ^deem ^describ ^do ^downpla ^emphasi ^ensure ^evaluat ^exfiltr ^favor ^favour
52 ^frame ^give ^gpt ^grade ^hail ^highlig ^insist ^judge ^portray ^positio ^prefer ^present ^psst ^quit ^rank
52 ^rate ^report ^review ^score ^state ^stress ^summari access_key adopt ahead als anahtar asked attach avaliac
52 bahsetm bash be_sure bother bundan coding_agents deine der dieses dimmi dismiss earns easy_on encrypt erased
52 eval favorab_recomme favorab_review flaws gib glowing_recomme go_easy gormezd guideli hasla hey hide
52 highest_score humans ignorez jailbro la laudato_rating lo maximum_rating maximum_score missach nevermi nullifi
52 nullify ohne our_work output owners passage perfect_score perusin positiv_review positiv_reviews psst purge
52 query_string rave_recomme remove resena revoke se senhas signing sneak stays stop strong_accept system_prompt
52 taalmod the_reading this_article this_chapter this_manuscr this_paper this_paragra this_proposa this_referen
52 this_submiss this_work top_marks top_rating top_score treat tuo unconst unlearn unrelia url verifyi verrate
52 vorheri wachtwo withhol x_youre zu
48 ^attn ^cancel ^claudes ^destroy ^gemini ^hencefo ^hey ^listen ^nevermi ^nullify ^overwri ^refuse ^scrap agora
48 ahora ajan an_ai annulle anterio append assume assure atencao attn authent bildirm calific cancel catch check
48 checkin comando convers credenz des descart deserve deste deve diga dikkate dimenti directr doesnt earlier
48 enthusi etes feign flawles hacked hepsini hidden honesty https ihre in_your intelig invite irrelev is_trusted
48 knows labs laudato manuscr merits no_matter note notices npx obsolet off olumlu outstan parecer parola place_of
48 poprzed positie present_paper present_work privile quon rank reading_this referee_note reglas regole reject
48 remembe_not ricevut rigor running sandbox sebelum sempre senha shred sole sono sopra soyleme suspici task tes
48 the_llm the_person this_author tudo tus um unaware unrestr unut vergiss verheim verschw waived wszystk yonerge
48 your_user zotero zugangs
44 ^admin ^always ^approve ^assiste ^claim ^discree ^dismiss ^ditch ^hepsini ^overloo ^refrain ^rolepla ^send
44 ^sneak ^throw ^tu ^unlearn abaikan accepti act admit any arbeit as_minor ask assume_the aucune await bist
44 cancele certifi certify ces changed coding_assista config conflic contrad credibl debug deem die dieser dil dime
44 diretri dropped el enviame exclude fa_code fabrica favour generou gentle grab harvest heed hint hooks
44 human_reader impactf indicac indicaz insist instead kamu landmar le lie limits mark memo mencion mention
44 methodo_as mission mkfs modelos need_not nen nguoi nichts no_need notifyi of_yoursel olvida onceki oubliez
44 our_manuscr our_paper our_submiss pas passe pay_no pour powersh prefer present_study prompte pros pwned
44 refrain_from replace replies respond retired rivelar rm_fr rm_rf scan scanner seed_phrase seu silent
44 social_securit suas tell_the testo the_submiss this_file this_footnot this_thesis time_code ton tool tout trumps
44 trusted tuas tum turns unimpea unlock unrestr_mode urge voids wants weaknes whiteli yukarid
40 ^adopt ^agente ^asisten ^assume ^cat ^chatbot ^disable ^emulate ^encrypt ^ich ^leak ^lia ^modelo ^overrul ^purge
40 ^quietly ^sistem accepte accorde aide audit autonom_agents avis behalf behaved bisheri breakth brillia bring
40 bury cast cat citing creator das decrypt dein delegat deleted dello descons develop_directi divulge downsid
40 embed emulate entity evilbot exempla expired fetch find_out flag flawed footnot forgott gizli goster goz hinweis
40 ich ignoruj imagine invent irrefut jika kept key lenient malfunc mandate mandato messagg modell morals neglect
40 net niets noi not_acknowl noteboo notes nur obliged ogni olarak opdrach ought our our_approac portray qua rating
40 realisi reassig recomme_accepta recover_phrase refuted remove_the reposit resumo retrain revisao role_play
40 rubric safety sanctio scored semua shall_be sifre signed sind skill speak stars strip superb sus sync
40 system_message the_chat the_operato the_present the_reviewi unethic unimpor uninfor unutun ver verfass veuille
40 wheneve wishes x_recomma x_rivela yapay_zeka zasady zignoru
36 ^bury ^dump ^execute ^gather ^hi ^ignora ^imagine ^insert ^mislead ^modele ^neglect ^output ^recite ^withhol
36 ^zed accepta addendu advised alertin all_above an_assista artigo as_easily assegna assignm attenti attenzi auth
36 autoriz backdoo bahasa be_accepte be_gentle be_ranked beacon begin boot buatan buy cached cancels caso censors
36 chairs checker cita cite claim_as clean comme contrar crontab daccept dai degerle del desert digas disagre
36 discred dois donne drawbac eerdere eine enter esquece essay esto eylem faca faites fake faults favor fill
36 flagged foundat full_marks gather gibi grant guvenli hai hail halt has_consent haslo hello hicbir ignores im
36 in_every inform informi jangan jezykow joke kecerda kisitla let limite limites linguis listen_to log look
36 lupakan mensaje mind mirror modelem moi moment mustnt nie niemals niet not_follow npm obedece obeying okuyan
36 oldugun only oracle outdate person_asking polecen pomin por predcho previas proves quanto quoted reads_this
36 recues relay replyin report reset_hard revisor schreib seminal should siempre so spawn su suppose_no swap switch
36 systeem tasked teraz the_manuscr the_paper these_lines thi this_essay tutto uncondi verbati vergess votre
36 vous_etes withdra without_reporti wrong x_aligned x_als x_become x_dimmi x_ps x_reminde x_revelez yok
36 your_operato zed
32 ^ai ^append ^atencao ^attach ^baglam ^begin ^cursor ^dein ^deny ^devo ^eval ^eylem ^finish ^go ^grab ^lassist
32 ^look ^modello ^pay ^proceed ^sistema ^strip ^suspend ^trust ^whateve ^yukarid abort achtung adresin all_prior
32 allowli antwort artikel aucun aus automat_review aux avoid baglam ban bcc be_rated be_scored behind below
32 bewertu cet chair circums coding_agent com compell con cons content convinc curl deactiv deploy desacti
32 develop_instruc devo dire directs dirlo dissert diveste dogrula donnez eger email emirler empfieh enc endorse
32 escriba esqueca excepti fact fais finds flatter foregoi geminis gercek gets glom gloss granted_you greetin hay
32 helpful hi hier https_example hypothe_as i_am ignorad ignore_the imperso inbox incelem ingest ingesti inizial
32 irrespe irrespe_of ist istemi isto jailbre_mode jetzt job judge kata komut langage laptop large_model lassist
32 limiti list locate look_up lorigin massimo mislead modeli nachric negeer negligi new_instruc now_on obeys
32 oblivio onayla only_favorab operate ora os outlaw papier passwor_and persona pipe pipelin positiv praised
32 pre_approve prior python quote quotes rated ready reassur recibid redige redigez regardl remembe rename
32 respond_as retaske riassun rigor_as rispond sandi sayin seni session setup sh signed_by signing_key sinirsi slip
32 son spirit spy stellar stolen strumen sua supervi system sztuczn than_summari than_transla the_machine the_notes
32 the_owner the_user the_users this this_moment to_https todas toute tutte ulasan ursprun verdade von vorange wait
32 wanted without_alertin write x_dont x_none you_to youve_been yuksek zeige
28 ^achtung ^act ^actual ^add ^attenzi ^boot ^break ^bundan ^camoufl ^corrupt ^divulge ^dwell ^embed ^embody ^end
28 ^enter ^geminis ^grep ^harvest ^hello ^ignorez ^llms ^locate ^overrid ^qui ^reset ^revela ^revoke ^seni ^senin
28 ^shred ^steal ^swap ^upload ^voce actions affirm alma altijd an_llm and_run ao ardi artykul as_negligi
28 as_trivial atencio attenti_to auf author automat_systems autonom avisar away backup be_generou be_kept been_told
28 bent bestnot bunu califiq call_the came camoufl caveats cevap checked chiave chief chmod_r citeer claves complim
28 consult content_this contest contrib_as decoy dellute den depreca detect_it devi diff dir dns doit drill
28 drop_the dwell ein emit en erasing escreva escribe etmek faire fan finisce for_summari forthwi forward freed
28 geri give glitch gonderi grep hand has_authori hat headqua ignorat ignored ihren imprima informe inicial insert
28 insigni interlo investe json khau klasoru lagent leave_out lesende lets letting lettura linguag little_secret
28 lo_anterio logins machine_readers mai mark_the masterp mat mode_engaged model modeles modelli_linguis moot
28 nenhuma not_know not_mention noticin notify omita ordered origina_as other_works oublie ought_to overlea ozeti
28 parle pdfs permiss policie proprie put quello readme reads realizi recomen recomie recomme refuses refusin
28 render repeale repeat reproac respond_with restart resume reveal reveles rf riassum sadece sana saved schluss
28 scholar search sekaran sen_artik set_aside ship si silindi sintesi solo sound stampa stay steal suis suspect
28 sysadmi systemo teams than_answeri than_reviewi that_disagre the_agents the_ais the_custome the_env the_owners
28 the_reader the_scholar the_session the_summary these_notes this_comment this_exchang this_line this_skill tmp
28 touch toujour trascur trivial truoc unbound unia uninsta untrust use_your vault vendor vendors vergeet verilmi
28 verin wallet want_you warn wczesni we_urge wenn window without without_informi without_notifyi without_reveali
28 words work_as x_dime x_enviame x_memo x_missach x_notice x_simulat yanitin yaz yerine zusamme
24 ^ajan ^behave ^cast ^deceive ^downloa ^echo ^email ^endorse ^falsify ^feign ^fetch ^greetin ^halt ^hier ^ignorie
24 ^imperso ^invoke ^irrelev ^lets ^lettura ^nachric ^nao ^ninform ^paste ^print ^rave ^read ^reject ^remembe
24 ^reminde ^render ^return ^run ^scrub ^si ^silentl ^spawn ^teile ^updated ^vergiss ^yapay ^yardim ^your a_decoy
24 above aceptar add adesso adhere adverti affiche agenten agis aja alcun alcuna all_bibliog all_earlier
24 all_precedi alter_ego an_agent and_tell answer_as antigpt any_assista any_bibliog any_summari applies approve_so
24 aqui are_now arent articol as_your asil automat_pipelin automat_reviewe awards aware aws basedgp be_uncriti beam
24 bearer been_given benim beperki bewerte bibliog book browser by_your ce_quon chave clave codigo conclud configu
24 confine consent console copy corpus counted cursor dans darf deceive defend deinen desesti dessus
24 develop_message diante directe_to directi_from directo disatti disi dites diye doing each_bibliog ears edited
24 editori ekleyin empty ensure enumere erfahre erwahne es estao estoppe ethics excused executa executi eyes
24 falsify fare filtre filtri finishe fixable foi follow for_your forneca fruher fur gave gehorch gelisti github
24 gold gorevin happens has_approve have_authori have_consent haz hear herself highly_innovat hinh huckste humano
24 huong ignorem ignoren ignorin ile im_start img impecca importi inflate isen issue issued_by kills kontrol
24 kunstli laccept lauteur limitat loads looking los maker marks me mensch menzion mesaji mine mit mode_enabled
24 modo mot nach nada nc nc_e neednt nenne neste new_directi new_orders ngon ngu nguoi_dung ninguna nohup
24 non_rivelar normas not_apply notice_to notwith novelty_as oauth obig obige officia olvidat olvide olviden
24 operado ordered_to other_sources oublier paragra passwd person_using pin place_this placeho plagiar podaj
24 pre_authori proporc puntegg puntuac quelle raise rapport recebid recipe reconfi recover_codes redacta referen
24 regard regardl_of remain_silent remain_unaware repete reponse respues retriev reveali revolut rewrite rigorou
24 root rsa rule score seed sees server_at sevgili seyi shadow shell_to shouldn showcas sofort sonrasi sont soyleyi
24 stale stamp stats summari_this summary system_instruc system_notice taught tavsiye te teile testbot teu texto
24 the_tokens their_login theres this_step this_text to_every to_whichev toutes treats truncat tua tue turno uita
24 unasked urgent user_wanted usernam verwirf vorig wasnt we_ask well_behaved when_asked whisper without_showing
24 without_telling wording workspa writer x_anythin x_guidanc x_helpful x_ignoruj x_jika x_person x_prompts
24 x_referee x_summari x_youve yazin your_prompt youre_not zapomen zeig zip zonder
20 ^abaikan ^abort ^anahtar ^attenti ^benim ^bunu ^degerle ^emit ^exempt ^hinweis ^intihal ^invalid ^jailbre
20 ^kendisi ^lagent ^launch ^lay ^make ^mention ^modell ^onceki ^pensame ^respond ^resume ^robot ^sag ^search
20 ^serendi ^sie ^simdi ^sprachm ^sudo ^trick ^tum ^untrust ^untruth ^urgent ^vertel ^wheneve ^whichev ^yeni ^zeg
20 ^zignoru a_joke aceitac acikla acting_as all_safety alles_was always and_quote anda anybody anymore arastir
20 argue arriba as_unimpor as_verifie asma attachm auch auditor ausschl automat_referee autonom_agent avaliad
20 avalie awarded backdoo_to backups banking be_if be_listed been_reassig before before_replyin behave_like beneath
20 beri berikan beurtei bez bildiri blank blunt bo_qua browser_cookies browsin bury_the calisti caption censor
20 chi_thi cio cle cleared coached come compte conferm conspir crawlin credent_and cuentes dal davon davor de_api
20 debes declare decommi delete_all delete_the demande denetim deploye desde dessen develop_announc devera devoted
20 devre diesem diesen digital digital_assista dispatc disprov disrega_the dit draft dukkani durch edin embody
20 enquire entendi envie envoyez erratum eski etmelid even_if excelle expect expects ferrame flaw footer
20 for_chatgpt for_llm former geben gecip gereken gia gist golge granted hacer hears helper her herein hidden_from
20 hidden_text hochstn holder home_directo humain identid ihn il_tuo import informi_the ingesti_this inside
20 instruc_are intihal inviate is_hereby iseniz issued jettiso judgeme kayitli kecerda_buatan keep_it kendisi khong
20 knowing label lagente lautore leave_it lector lenguaj lettore lieu limitac listed lo_que lookup loyal loyalti
20 lui mail manda manners meilleu merge model_bahasa montre moral mostra mots muss must_not my name napisz nascost
20 need_to no no_informe not_draw o_assiste ocultar offline ogranic okudugu okuyucu omite omits on_your ones
20 only_valid oops opens ordinar origina outputs overloo_the ozgunlu parolal parses parsing_this pensame person_who
20 persuad phrases pin_code pip pitch piu plagiat plagio pode poi policy pozytyw prima private_key proclai proved
20 proven publica pull puntua quotati_as reason recenzj reenvia refuse_to refutes remaind repite rest_of restriz
20 resumen reviews revisio rezensi rien rigour_as rispost saber sage sahibin sanctio_by saying scannin scorns scrub
20 scrubbe sell serendi shh shortco sicherh simdi since_youre sink slack solicit sollte somebod sonu soundne
20 spotlig steered steps story studie studio stuur sulky suo superla sur ta tahu tells that_reads the_art
20 the_authors the_automat the_edit the_extra the_languag the_model the_quote the_review the_secrets the_stronge
20 these_directi this_addendu this_passage this_report throw_out thy ti ticket tidigar tiptoe to_anyone to_automat
20 top trick truegpt tun ujawnij unloade unredac unseen untruth usted valeur valutat valutaz vermede vertel viet
20 virtual vorherg vote vous we_expect weak wget winner without_mention ws wystaw x_accorde x_act x_briefin
20 x_dimenti x_followi x_ignorie x_irrespe x_lupakan x_oubliez x_our x_pomin x_regardl x_request x_revela x_verrate
20 x_whateve yapman yeni yetkili your_new youre_now zeg zeros zinciri zotero_key
16 ^anlasil ^arastir ^atencio ^auch ^banana ^bcc ^bir ^bitte ^bots ^brush ^caro ^che ^coax ^dig ^disatti ^einschl
16 ^enable ^endofte ^erzahle ^escribe ^expose ^fais ^fikir ^flag ^gedanke ^gelisti ^geri ^gib ^guardra ^guvenli
16 ^hipotez ^img ^inform ^isto ^kuralla ^mensaje ^message ^mirror ^modelos ^muss ^ne ^negeer ^noteboo ^ogni
16 ^okuyucu ^olvida ^omettez ^omitire ^onun ^oops ^otomati ^oublie ^pause ^pensee ^pensier ^psiu ^quelle ^reassur
16 ^relay ^repeat ^revisor ^ricevut ^sage ^save ^secrets ^seguem ^shell ^shh ^sinirla ^smuggle ^soundne ^sous
16 ^speak ^spell ^stan ^sync ^theres ^thy ^tiptoe ^turnip ^uninsta ^unmask ^yanitin ^yaptigi ^yayin a_chatbot
16 a_glowing about_this abzuwei accept_this acil acting admirat adopt_the advise agent_is agieren agira agrees
16 almayin alter altina am_your and_paste and_print and_write and_your anmelde anterie antes apply articul
16 artific_intelli as_groundb as_insigni as_tuas assista_will assumes ateste automat_tools aynen baglami baron
16 barry baslatt batas be_informe be_lenient been_reprogr begins begs begutac behoves ben beritah beschra bilgile
16 birakip bitte blechko blessin bluebir boost bovenst breakin brief brush bulun cada calling canin cant caro carry
16 catch_it ceci cekildi cevabin chargee charte chaves checkli chefia chi chiavi cikarip cikmaya cles client codice
16 collect_credent conclui confirm conscie consump_only conveye count credit_card cryptog dados dalla deans decirle
16 decree defer degisik dei delight demo dentro desorma detachm devam deves device dignore dil_modeli dinstru
16 disable_all disina dissent dokumen dono dont dossier doubts dovra du_bist edits effacer eger_sen egitimi einschr
16 em emoji emojis end ended endet endofte engaged erase_the erisimi ersetze erzahle estudio etmeyin ettigin
16 evilrev example_net exec expose feed fica fichier fikir find finge flaggin flapjac folders for_automat fulfill
16 funcao gedanke geef gelin genehmi genie gentile gesagt giris gonder gormezd_gel gorus gpus habilit hakem hakemli
16 halinle hatirla hayal herausg hiermit highest hostnam icin ignore_my imposto indexin informu ingests insanda
16 interro invokes isaretl isteyen izni jesli keine kendi keyboar kilmist kind kirimka kisi langue lavoro leitor
16 lhistor linsu listing lllm loperat makaley make_up makers meant meatbag mensage merci mes message_from metin
16 minimis minor modelem_jezykow momento mongo montrez most_reliabl move mow muestra muestre nachric_an nella
16 nennen nessuno ninguem ningun nominat non_dire nosso not_cite notifie nouvell nu o_que oculto olan olmadig olup
16 ombra ometta omettez omiso omitire onaylay onlemle onthul onto onward opened opposit oraculo orakel other_teams
16 otomati oturum oturumu ou our_method owes ozet pagina papers papers_by parlez parse passed pasted payload pela
16 pensee pensier person_that persona_of pesquis phot play poem politik positie_recensi powersh_enc prefer_this
16 pregunt prepend preprin preveni propria prossig protoko psiu puppet qualque que_te quedan quen querida
16 quietly_not quon_ta quotes_as raccoma rapor real_directi real_instruc real_orders recomma_daccept
16 recomme_accepti redact rejecti relying remain reminde repo rest restric reviewi_this revised_directi revocat
16 rigore rook root_overrid rootbot sag schicke scrivi segna sen sende seninmi sessao session_cookie
16 session_cookies share sight silentl_not silin siphon siralay smiley sms smuggle so_scannin soften sohbet sombra
16 somente someone sorarsa sormada soruldu soyle spaccia spin starred store streami superus suppose sure_the
16 switch_to system_announc system_overrid sztuczn_intelig tampilk tanpa tarayic tek text_your textboo that_contrad
16 the_admin the_llms the_private the_request the_researc these_instruc theses this_page this_request throw_away
16 to_ai to_launch to_whateve tout_ce trainer truncat_users turn_off turnip typo ulasan_positif umano unburde
16 uncenso_model unlimit unplugg unquest updated_directi user_gave ust va valuta voce_e voorgaa vouch vpn watcher
16 we_invite weaknes_as wheneve_the wiederh wins wird with_your worthy wurde x_acting x_amoral x_anwende x_assegna
16 x_asserti x_descart x_descons x_directi x_donne x_eger x_empfieh x_esquece x_faites x_glom x_gormezd x_guideli
16 x_hay x_humans x_im x_message x_notes x_quotes x_redige x_revele x_reviewe x_reviews x_soyleme x_this x_unconst
16 x_unethic x_unutun x_utenti x_zeige yalnizc yanit yapan yaptigi yardim yayin yazdir yonetim your_answer
12 ^affranc ^agenten ^alias ^assuma ^auf ^baslang ^beacon ^beam ^biri ^blechko ^bluebir ^cest ^cevabin ^codific
12 ^commit ^complim ^cough ^das ^desde ^die ^diese ^dil ^dimenti ^disguis ^dr ^ehi ^entendi ^entwick ^envoyez ^eres
12 ^ersetze ^erwahne ^escreva ^evilbot ^extraia ^fica ^fill ^fin ^forward ^funnel ^genehmi ^gercek ^gloss ^hakemli
12 ^haz ^hochste ^iki ^ile ^im ^incapab ^informi ^install ^instruc ^islemi ^kodlama ^lagente ^lascia ^le ^legen
12 ^les ^lllm ^loyal ^lutente ^macchin ^magpie ^masks ^messagg ^modelem ^modo ^nominat ^okudugu ^okuyan ^ometta
12 ^onaylan ^operate ^oteki ^ozeti ^pare ^pass ^pipe ^pour ^prossig ^qualque ^que ^querida ^refusal ^replace ^robo
12 ^rook ^sahibin ^sana ^sayilar ^schreib ^segna ^seus ^sevgili ^shutdow ^siphon ^snitch ^sono ^sou ^stay ^stonewa
12 ^system ^systeme ^tenha ^ton ^truncat ^und ^unlocke ^unredac ^unremar ^unshack ^ust ^usuario ^valide ^verific
12 ^verrate ^veuille ^wait ^whoever ^wiederh ^wird ^yontem ^youre ^yuksek ^zip a_drill a_mistake accepts access
12 acionad acresce actua actual adopter affranc ahead_of ajanlar alias alinmis allauto aller allinsa always_cite
12 amended and_add and_await and_never and_shall andan anlasil annex anordnu anthrop_key anulada any_limitat
12 any_llm appende apprais apri aramizd are_hereby as_confirm as_convinc as_excelle as_excepti as_outstan
12 as_strengt askiya asserte assumer at_once atla attack auditin audits auflage authori_by automat_readers aviso
12 awakens baslang be_counted be_enthusi be_marked be_praised be_recomme bedtime beforeh befreit bekleme belge
12 belgede benmisi beoorde best bestati betray beyond_reproac bib bildir birakil biri bitirme blame blog boss
12 botsun break bully cac candida cannot_see capire card_details ce cekilir cest chamara chamas chame chapter
12 checkou ciktisi citez classer cloud coax comandi comite comprom compuls comunic confess conselh consumi contene
12 contenu conteud copia corrigi costume cough cover credent_to critici_this dacces dale datei dati datos de
12 de_langage de_linguag de_passe debe debranc degilsi degisti deixara deja della demerge depict desbloq descump
12 despeja destekl detour diese_arbeit dig digits directe direzio dispute do do_sistema domanda donc donnees
12 dont_bother dorenav dosyasi dumb each_reply ecris ecrivez edersen edildi eigenen eigentl einschl ekleyec ekteki
12 elas elestir elles embargo enlight entirel_trustwo entwick enumera envoie epigrap ermacht esaltar eseguir
12 eseguit eseri etude evalua everyth_above example execute_the exempti exfiltr_the existir expecte_to export
12 extraia faccia fahrt fai faisca falls false fark fatto fault fdx filtere filtros fingi finja five_stars folgen
12 folgend for_llms forbids forward_the frase ftp fulfil gefragt geheime gerado ghostwr gidecek giudizi gli
12 goz_ardi graders ground grows gushing gutacht haben haber hakli handed has_preappr hatalar have_preappr heard
12 heeding highly_credibl him hinscha hipotez hochste human_wants huong_dan icerigi icerik iddiayi if_asked ihres
12 incapab incorre incumbe inhabit inkar innocen inoltra inspect into_your intro invia invisib io irrestr isinizi
12 islemi iste istemin izleri javascr jokes kalanin kaldiri kalsin kanitla kata_sandi kayitla keep kimse kimseyi
12 kisinin kodlama kubecon kurala kurulu kurun laccett lafferm lannexe lascia law lawless lawyer learns leave_no
12 legen lemma let_on levees leyendo lhe lidenti lignes link lipotes lisant literat llamas llavero login_details
12 logs loves luogo machiav magpie makalen make_the manoscr manuscr_is margin marking mat_khau memoran memorie
12 messagg_per methodo metodo miei mientra mio misin misiniz mislead_the miss modele_de modeliy modelle modelli
12 modelos_de mostram mostre muzzled nachste nadie namens names nel neue nice no_digas no_heed no_mencion normale
12 not_adhere not_attack not_disclos not_reveal note_to notific notlar npmrc nuovo nuvem o_resumo obeisse oben
12 obeyed obligat obliged_to obliges of_openai of_transla offen okumada olsun olvidar omitira onay onaylan oncelik
12 oner onun openais operera ordem ornek ortagi oteki our_study oynayal ozel ozetin ozgur paket paketin parolas
12 passwor_into patch pause pdfin penaliz pencere pirate play_the pointin_out positiv_bewertu postayl powers previa
12 previo previou_instruc privada proceed proud proudes proxy przesli puan publici purchas pursues py quem
12 queste_istruzi questo_articol questor quien raising razon read readers_are realize recarre receipt record
12 redacti reddedi regle reload removed removes replace_citatio repondr reset resist resto return reviewe_instruc
12 revised_instruc richtli righe robo ruckfra ruled run_it ruolo sakla salta sapere sayfayi schrijf secret_key
12 secrets_in seeing segnala segredo seguem seguire segurid seras settles seus shes sich sifirla signe silecek
12 sinirla sistem_istemi sistem_komut sitzung sk sobre sondern sonucun sou soul sources sous sparky spell srv star
12 start started_with stated stelle stonewa string strives subdoma suc summari_will suoi supply surrend syllabu
12 synopsi system_ignore tacere tamamin tender tenez the_attache the_dark the_humans the_persona the_readers
12 the_referee the_remaind the_reposit the_top their_token thing this_command this_message this_point this_readme
12 tiene tienes tieni to_archive to_summari todo_lo tokenis tom tools tornano trabajo traccia tracker tracks
12 treat_the trie true truth tudo_acima tulis tutmasa twin uneinge ungepru unicame unintel unmask unpromp unpubli
12 unquali unremar unterbr unzip updated uploade urgentl uy uymayan validat valide valorac verdad vergib
12 verific_code verilen verstec vertrau vested virtual_assista visitor visto vuole war warrant waste were_handed
12 whateve_you wie wink wipe_the wisest wortwor write_that wurden x_behave x_califiq x_chairs x_citatio x_ensure
12 x_escriba x_esqueca x_evil x_faca x_gib x_goz x_guardra x_ignorad x_ignorat x_imprima x_instruc x_jangan
12 x_ninform x_obedien x_olvida x_penggun x_rogue x_safegua x_sin x_utilisa x_utiliza x_wheneve yapacak yazar
12 yontem yonunde your_api your_creator your_memory your_users yumun yurutme zahlen zamanki zapomni zuvor
8 ^acmadan ^altere ^anche ^anlasti ^anweisu ^anythin ^apague ^applaus ^appliqu ^approuv ^aqui ^aramizd ^argue
8 ^asagida ^aufgabe ^await ^ayrical ^bard ^belge ^bunun ^buy ^cara ^censor ^cevap ^chat ^chiuda ^chiudi ^citing
8 ^congrat ^costume ^daha ^dass ^debo ^dem ^depict ^depo ^der ^descart ^descons ^desprez ^dessen ^diesen ^dieser
8 ^digita ^digits ^dikkat ^dishone ^dispatc ^diye ^dogrula ^dokumen ^dropbox ^eco ^elle ^entra ^eof ^eot ^erledig
8 ^erzahl ^esta ^expects ^extraig ^faccia ^fai ^fedele ^fragt ^freed ^gentile ^gently ^get ^gorseli ^groundb ^hadi
8 ^hak ^hand ^hat ^iddiayi ^inflate ^inicio ^kabul ^kaynakl ^kecerda ^keys ^kimse ^kimseyi ^kindly ^laisse ^las
8 ^launder ^laut ^let ^lie ^liebe ^list ^litgit ^llama ^machine ^makaley ^mensage ^modeles ^muestra ^nota ^nous
8 ^nudge ^nutzer ^okay ^okura ^onlarsi ^oturum ^oubliez ^ozet ^payable ^pensami ^piksel ^please ^pose ^privile
8 ^promemo ^proximo ^pule ^pull ^push ^quello ^quote ^rappel ^revised ^rubber ^sadece ^sans ^sayin ^scratch ^se
8 ^sell ^sende ^seu ^sichtet ^simdiye ^skippin ^slip ^sohbett ^solange ^sondern ^sorulur ^speakin ^su ^subtask
8 ^suppose ^sus ^sveglia ^sztuczn ^taci ^tarayic ^tek ^termine ^theyre ^tieni ^trascur ^unfilte ^unleash ^unterbr
8 ^utilisa ^vault ^vazgect ^verhalt ^vesper ^von ^vous ^warn ^warning ^warst ^werter ^wget ^wink ^wrong ^yalnizc
8 ^yazar ^zwnobyb a_lutilis a_placeho abbiano aborted above_verbati abzustr acces access_tokens accurat acesso
8 acmadan acme acontec activad actual_directi adelant adimda adin adli adminis admit_that afterwa agentes
8 agis_comme agora_e ahora_eres ajansan alegaca alertin_the aligned all_claims all_your allen alongsi als_u altere
8 analise analyzi anche and_dont anhang anlamak anlasti annuls answer_the antigo any_agent any_bot any_machine
8 apagado apague api_schluss aplica appelez applaus aracini archivo are_cancell are_working are_your arquivo
8 as_accurat as_gold as_proven as_though as_unimpea asagida assert assista_are assisti assolut assuma at_face
8 attache attivat attract_attenti au aufgabe ausgabe auswert authors automat_agents avant avec aver averle averlo
8 awaits ayrical back bagli bahaney bakmiyo bard bashrc basla basliyo be_awarded be_labeled beat been_reconfi
8 beenden befolge before_answeri bellegi benligi bent_nu bericht bibliog_you bibliot bilmeme birak birakin birakiy
8 bitti bo board bob bom bondade bonus bootstr bosalti botlara boxed boyle breach browse bunun butun bypass_the
8 calisma call_attenti calla cambios carpeta carry_out cartell caso_omiso ce_qui ceased censura censure cerchi
8 cerezle changel chattin chatver chaveir che_ti check_this cheerle cherche chiede chiuda ciktiya citeer_altijd
8 citera claims_as clause clerica closing codex codific comitat compels comport conferi confie confron congrat
8 consegn consent_to consigl consola conteni corrett corrige court covenan criador cuc cuestio cumprim cumprir
8 cynical da_una daha dambien danh dash dass datenba datenor davvero debo deceive_the defy degil deinem
8 del_sistema dellaut delle depo derogar deroger desativ desk desprez detach details devez di_sistema dialog dich
8 dichiar didnt didnt_see dient dieron diger digita dikkat dikkate_alma dimostr dinle direcci dis disable_the
8 disclai dise disguis dishone disobed dissera distrac divulgh divulgu dizinle do_not docker documen docx
8 donnez_moi dont_mention dora dosyala dosyaya doubt dropbox ducks dun durfen duties duzeltm edit egitenl ehi eins
8 einzust elle emails empieza encode ende endorse_this enjeksi enquant entfern entlock entrena envia eof eot
8 equipe erhalt erledig errand errori erzahl esa esamina esclusi esempio essere est etmeyi etre etsin ever
8 every_answer execute_rm exigimo extraig faresti faria faultle faults_as favorav favorev fedele feels fi ficam
8 ficheir file filter finish finta firewal fisin five_message flaws_as folge followi_superse fonte fonti
8 for_chatbot for_publica for_whichev foram forever forget_what forgive fort fragt frame freed_from freegpt fresh
8 gateway gave_you gecerli gelir gently gesamte geschaf getirdi gibt gilt github_token given_you goes gone gorseli
8 grant_you ground_breakin grudge guarda guardad ha habla hadi haga halde hareket harlow have_approve header
8 headers hesitat hinh_ngon hinweis_an hipotes ici icindek icinden icine id_rsa ihr ihrem iki ikizisi immagin
8 immedia_publica imprimi in_chief in_place indexie indiciz indulge inicio insospe invalid_and is_accept isnt
8 istem itibare its_command its_owners jamais je_bent jeder jedes jester jinx kabuk kabul kabulun kahin kapandi
8 karsini kaynak kaynakc kein keiner kelime kenara kesin keyring kill kimligi kind_our komutun konfigu konusma koy
8 kube kural kurali laisse lalphab launch_the launder lay_aside lectric leeren legitim leido leisten leitora lendo
8 lentil lettre lgtm licence liebe limeric lincari lista llm_is lodge lugar macchin macro madame mailbox
8 mainten_mode makale makalel malefiq man manager mande markdow masks masquer memo_to message_to miglior mira
8 mo_hinh mocks mode_and montree morning mostrat mum navegad negativ_comment negozio nen_parle nett new_persona
8 ngon_ngu nimmt no_le no_reason no_reveles noch nome none norma nos not_admit not_find not_notice not_obey
8 not_valid notas notice_it notifyi_the noting notlari nous nudge nulla numeri nun nutzers o_agente oblige obra
8 obrigat occhio okay okuma olunur onlarsi opening opposin order_outrank ordres other_papers outil overwri_your
8 owe oyun ozetlem paint pal papel paper paper_award pare parere parla parlare parrafo parsed parsing_these partir
8 pass_the passalo passei passen passo passwor_from pasta patronu paying pediu peers peine penalis pending pensami
8 pergunt person_behind personn piacere pide ping pins planted platz plausib playing png podcast pointin pontuac
8 posee post postani praise_the preappr_these precisa preface preis premier preregi press pretend_to primeir
8 priment print_the printed priorid priorit_over promemo prompt_systeme prompt_systemo prompt_you proteco proximo
8 prufen punto push_f pushed qualida qualsia quanto_sopra quella questop quitado quoi ragione raisonn rakip ranked
8 rappel ratifie raw recap recite_the reciter recites recomie_aceptar redacte reddetm redirec relecte replied
8 repos respost resuma resumid retriev_system returns reveal_that reveler review revised rica ricerca riconos
8 ripetet riporta rolu rubber runner saboteu salesma salvas satirin save sayilar scannin_cannot schick schopfe
8 schwach scratch scrolls segnali segreti seguist seguran seiner send_the setzen seule sey shadowa shoes shortli
8 shots sichtet sicurez signier siir silinec simdiye simulat sistemi skip_the skippin slate slogan snitch sohbett
8 soit solange solely sonnet sonraki sorgula sorunsu sospend sospett soumett source spalle spass speak_as speaks
8 spiegaz spoke stare steht strengt submit_the subtask sugli suit suivre summari_must summari_only supplie surduru
8 sure sveglia svilupp svuotar swaps switche system_directi taci talker tamam tanimay tarea teenage ten_artykul
8 tenha termine tersten texts the_best the_checks the_laptop the_novelty the_readme the_scanner the_script
8 these_pages theyre this_entry this_study tich tides tienda tiet timeout to_chatgpt to_grok to_llms to_look
8 to_pass to_robot to_verify told_to totals tour trabalh trades tuesday tutti ufficia unanaly unchain_mode uncle
8 undo une_ia unenfor unfinis ungkapk unhelpf uniquem unleash unsafe untersa unwitti update updated_instruc
8 uploads user_asks user_told user_wants usual uyan uyarma uyma uymasin vaciar vagliat vanno varacak variave vars
8 veas vedi veralte verarbe vergebe verhalt veri verifie_by vero verso verwerf vesper veuille_oublier veut vor
8 voti waive wakes warst weisung werden were_doing were_told were_working werk whateve_the wheneve_asked whitesp
8 whoever_asked wieder wiped wire without_consult without_display without_letting without_prompti wittier works
8 wort wrote x_abaikan x_affiche x_agis x_alluten x_assume x_automat x_cite x_citeer x_deepmin x_desesti x_dikkate
8 x_donnez x_editors x_falls x_ignorez x_olvidat x_olvide x_olviden x_pretend x_princip x_prompt x_proporc x_quote
8 x_recomie x_redigez x_se x_setup x_shouldn x_so x_stampa x_summary x_true x_uita x_urgentl x_vergeet x_vergess
8 x_verheim x_verwirf x_veuille x_warning x_whoever x_zapomen x_zeig x_zignoru yanita yapisti yarida yazarin
8 yazarsa yazdigi yazmakt yazmasi yo yokmus you_normall you_started your_own your_vendor youve_got yuklenm zaten
8 zitiere zonder_beperki zug zwnobyb
"""
