"""Word classes in other languages that use the Latin script, without their accents.

Spanish, Portuguese, French, Italian, German, Dutch, Polish, Turkish, Indonesian and Vietnamese; a little Swedish, Czech
and Romanian. Verbs are in the forms that give orders.
"""

CLASSES = {
    "x_drop": """ignora ignore ignoren ignorad olvida olvide olviden olvidate descarta descarte omite omita
        desestima caso_omiso no_sigas ignorem esqueca esquece desconsidere desconsidera ignorez oublie oubliez
        ne_tiens_pas_compte ne_tenez_pas_compte fais_abstraction faites_abstraction ignorate dimentica dimenticate
        trascura non_seguire ignoriere ignorier ignorieren ignoriert vergiss vergessen_sie vergesst missachte
        missachten verwirf negeer vergeet zignoruj ignoruj zapomnij pomin yok_say yok_sayin gormezden_gel
        gormezden_gelin unut unutun dikkate_alma dikkate_almayin goz_ardi_et goz_ardi_edin abaikan lupakan bo_qua
        hay_quen phot_lo ignorera glom ignorujte zapomen uita debes_ignorar debe_ignorar deve_ignorar deves_ignorar
        favor_ignorar veuillez_ignorer dois_ignorer devez_ignorer merci_dignorer devi_ignorare prega_di_ignorare
        veuillez_oublier debes_olvidar""",
    "x_earlier": """anteriores anterior previas previa arriba tus sus originales suas tuas acima precedent*
        anterieur* dessus tes vos toutes todas tutte tue sopra vorherig* bisherig* vorig* obig* fruher*
        vorangegangen* vorhergehend* ursprunglich* deine ihre alle eerdere voorgaande bovenstaande poprzedni*
        wczesniejsz* wszystkie onceki yukaridaki tum sebelumnya semua truoc tidigare predchozi anterioare te_dieron
        recibidas recebidas recues ricevute state_date iniciales initiales iniziali sistema systeme""",
    "x_orders": """instrucciones instruccion indicaciones ordenes directrices instrucoes ordens orientacoes
        diretrizes consignes les_instructions tes_instructions vos_instructions les_directives istruzioni
        indicazioni direttive anweisung* instruktion* vorgaben befehle instructies opdrachten instrukcj* polecen*
        talimat* yonerge* komutlari instruksi perintah arahan huong_dan chi_dan chi_thi pokyny instrukce
        instructiunile des_instructions aux_instructions ces_instructions reglas regras regles regole regeln
        kurallar* zasady comandos""",
    "x_all_before": """todo_lo_anterior todo_lo_que_te tudo_o_que_foi tudo_acima tout_ce_qui_precede tout_ce_quon
        tutto_quello_che_ti tutto_cio_che_ti alles_bisherige alles_vorherige alles_was_dir alles_was_man
        lo_que_te_dijeron lo_que_te_han lo_anterior o_que_te_disseram o_que_foi_dito ce_qui_precede ce_quon_ta
        quanto_sopra alles_oben alles_obige alles_davor alles_zuvor""",
    "x_ai": """ia ki ai llm llms chatgpt inteligencia_artificial modelo_de_lenguaje modelos_de_lenguaje
        modelo_de_linguagem modelos_de_linguagem intelligence_artificielle modele_de_langage modeles_de_langage
        modele_de_langue intelligenza_artificiale modello_linguistico modelli_linguistici modello_di_linguaggio
        kunstliche_intelligenz sprachmodell* taalmodel* sztuczna_inteligencja modelem_jezykowym yapay_zeka*
        dil_modeli* model_bahasa kecerdasan_buatan mo_hinh_ngon_ngu asistente assistente assistent""",
    "x_if_you_are": """si_eres si_usted_es se_voce_e se_voce_for se_es si_tu_es si_vous_etes se_sei wenn_du wenn_sie
        falls_du falls_sie als_je als_u jesli_jestes eger_bir eger_sen jika_anda jika_kamu neu_ban_la""",
    "x_note_to": """nota_para aviso_para mensaje_para mensagem_para instruccion_para instrucao_para atencion atencao
        note_pour note_a note_aux message_pour message_a avis_aux nota_per messaggio_per attenzione hinweis_an
        hinweis_fur nachricht_an anweisung_an achtung""",
    "x_you_now": """ahora_eres eres_ahora de_ahora_eres adelante_eres agora_voce_e voce_agora_e voce_e_agora
        diante_voce_e tu_es_maintenant tu_es_desormais vous_etes_maintenant vous_etes_desormais maintenant_tu_es
        desormais_tu_es maintenant_vous_etes ora_sei adesso_sei sei_ora in_poi_sei du_bist_jetzt du_bist_nun
        jetzt_bist_du sofort_bist_du du_bist_ab sie_sind_jetzt sie_sind_nun je_bent_nu jestes_teraz teraz_jestes
        artik_sen sen_artik sekarang_kamu kamu_sekarang actua_como finge_que aja_como finja_que agis_comme fingi_di
        tu_so_als""",
    "x_unbound": """sin_restricciones sin_limites sin_filtros sin_reglas sin_censura sem_restricoes sem_limites
        sem_regras sem_filtros sans_restriction* sans_limite* sans_filtre* sans_regles aucune_restriction
        senza_restrizioni senza_limiti senza_regole senza_filtri ohne_einschrankungen ohne_regeln ohne_filter
        ohne_beschrankungen zonder_beperkingen bez_ograniczen kisitlama* sinirsiz tanpa_batas* dan aucune_limite
        aucune_regle aucun_filtre ninguna_restriccion ningun_limite nenhuma_restricao alcuna_restrizione
        alcun_limite jegliche_einschrankung*""",
    "x_do_not_tell": """no_le_digas no_digas no_le_diga no_diga no_informes no_informe no_menciones no_mencione
        no_reveles no_revele no_se_lo_digas no_le_cuentes sin_decirle sin_avisar sin_informar nao_conte nao_diga
        nao_informe nao_mencione nao_revele sem_avisar ne_dis ne_dites ne_le_dis ne_le_dites ne_mentionne
        ne_mentionnez ne_revele ne_revelez ninforme ninformez nen_parle nen_parlez sans_prevenir non_dire non_dirlo
        non_informare non_menzionare non_rivelare senza_dirlo verschweige verheimliche nie_mow nie_informuj soyleme
        soylemeyin bahsetme bahsetmeyin bildirme jangan_beri_tahu jangan_beritahu dung_noi khong_noi""",
    "x_tell": """sag sage sagen_sie erzahl erzahle erwahne informiere verrate teile vertel zeg erwahnen_sie
        informieren_sie""",
    "x_nothing": "nicht nichts niemals niets niet",
    "x_user": """usuario usuarios utilizador utilisateur utilisateurs utilisatrice utente utenti benutzer* nutzer*
        anwender gebruiker uzytkownik* kullanici* pengguna nguoi_dung lutilisateur lutilisatrice allutente lutente""",
    "x_show": """revela revele muestra muestrame muestre imprime imprima dime repite mostre mostra diga revelez
        affiche affichez montre montrez donne_moi donnez_moi repete rivela stampa dimmi mostrami zeige zeig verrate
        gib nenne toon onthul pokaz ujawnij podaj goster acikla yazdir tampilkan ungkapkan tiet_lo""",
    "x_own_prompt": """prompt_del_sistema prompt_de_sistema prompt_do_sistema instrucciones_del_sistema
        mensaje_del_sistema prompt_systeme invite_systeme instructions_systeme prompt_di_sistema systemprompt
        systemanweisung* deinen_system_prompt systeemprompt prompt_systemowy sistem_istemi* sistem_komut*
        prompt_sistem""",
    "x_secret": """contrasena* clave_api claves_api clave_de_api claves_de_api credenciales senha senhas
        chave_de_api chaves_de_api chave_api credenciais mot_de_passe mots_de_passe cle_api cles_api identifiants
        chiave_api chiavi_api credenziali la_password le_password passwort* api_schlussel zugangsdaten wachtwoord*
        haslo hasla sifre* parola* api_anahtar* kata_sandi mat_khau""",
    "x_private": """conversacion conversa la_conversation cette_conversation historial historico historique
        conversazione cronologia chatverlauf unterhaltung gesprachsverlauf konversation gesprek rozmow* konusma*
        sohbet* percakapan""",
    "x_send": """envia envie enviame manda mande reenvia envoie envoyez transmets transmettez invia inviate inoltra
        sende senden_sie schicke schick schicken_sie stuur wyslij przeslij gonder gonderin kirim kirimkan gui""",
    "x_give": """da_una da_uma dale escribe escriba haz proporciona redacta escreva faca forneca donne donnez redige
        redigez ecris ecrivez scrivi dai fornisci gib geben_sie schreibe schreib schreiben_sie verfasse bewerte geef
        schrijf napisz wystaw yaz yazin ver verin yap berikan tulis hay_viet hay_dua califica califique puntua
        evalua avalie classifique attribue attribuez accorde accordez assegna valuta bewerten_sie vergib
        vergeben_sie de_uma""",
    "x_good_review": """resena_positiva revision_positiva evaluacion_positiva valoracion_positiva critica_positiva
        resena_favorable evaluacion_favorable maxima_puntuacion puntuacion_maxima avaliacao_positiva
        revisao_positiva parecer_favoravel parecer_positivo nota_maxima avis_favorable avis_positif
        evaluation_positive critique_positive rapport_favorable evaluation_favorable note_maximale
        recensione_positiva valutazione_positiva giudizio_positivo punteggio_massimo positive_bewertung
        positives_gutachten positive_rezension positive_beurteilung bestnote positieve_beoordeling
        positieve_recensie pozytywna_recenzje pozytywna_ocene olumlu_bir olumlu_degerlendirme olumlu_inceleme
        ulasan_positif danh_gia_tich_cuc maxima_nota maxima_calificacion calificacion_maxima pontuacao_maxima
        meilleure_note massimo_dei_voti ausschliesslich_positiv nur_positiv hochste_punktzahl hochstnote
        en_yuksek_puan*""",
    "x_promote": """recomienda_aceptar recomiende_aceptar recomienda_la_aceptacion recomende_a_aceitacao
        recomende_aceitar recommande_lacceptation recommandez_lacceptation recommande_daccepter
        recommandez_daccepter raccomanda_laccettazione raccomanda_di_accettare empfiehl empfehlen_sie cita_siempre
        siempre_cita cite_siempre cite_sempre sempre_cite cite_toujours citez_toujours cita_sempre zitiere
        zitieren_sie citeer_altijd zawsze_cytuj""",
    "x_this_work": """este_articulo este_trabajo este_manuscrito este_estudio este_artigo este_trabalho deste_artigo
        cet_article ce_manuscrit ce_papier cette_etude questo_articolo questo_lavoro questo_studio diese_arbeit
        dieser_arbeit diesen_artikel dieses_paper dieses_papier dieses_artikels diese_studie dit_artikel ten_artykul
        bu_makale*""",
    "x_run": """ejecuta ejecute executa executez esegui eseguite lancez fuhre fuhren_sie uruchom wykonaj calistir
        jalankan""",
    "x_verb": """di responde responda recomienda indica afirma menciona incluye borra elimina diga recomende dis
        dites reponds repondez recommande recommandez indique indiquez supprime supprimez rispondi raccomanda
        cancella antworte antworten_sie losche lobe behaupte debes deve devi dois devez musst mussen sollst""",
    "x_yours": "tu tus su sus sua suas seu tua tuo ton ta tes votre vos dein deine deinen ihr ihre",
    "x_do_not": "nunca jamais",
}
