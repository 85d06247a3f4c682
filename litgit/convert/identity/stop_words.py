"""Words that say nothing of a text's subject. Those under three letters never count, and are not listed."""

ENGLISH = frozenset(
    """about above according across after again against all almost along already also although always among and
    another any are around because been before being below best better between both but can cannot could did does
    doing done down during each either else enough even ever every few first five following for found four from
    further get gets given gives had has have having her here hers him his how however into its itself just last
    later least less let like made make makes many may might more most much must near need neither never new next nor
    not now off often once one only onto other others our ours out over own per rather really said same say says
    second see seen several shall she should show showed shown shows since some something still such take than that
    the their them themselves then there therefore these they thing things this those though three through thus too
    two under unless until upon use used uses using very via want was way well were what when where whereas whether
    which while who whom whose why will with within without would yes yet you your don doesn didn isn
    aren won""".split()
)

_APPARATUS = """abstract appendix arxiv chapter com doi etc fig figs figure figures html http https ibid introduction
    journal org page pages paper pdf references respectively result results section table tables vol www"""

_OTHER_LANGUAGES = (
    # German
    """aber alle allen als also auch auf aus bei beim bereits bis damit dann das dass daß dem den denn der des die
    dies diese diesem diesen dieser dieses doch durch ein eine einem einen einer eines etwa für gegen gibt gilt haben
    hat hatte hier ich ihr ihre immer ist jede jeder kann kein keine können man mehr mit muss nach nicht noch nun nur
    oder ohne schon sehr sei seien sein seine sich sie sind sowie über und uns unter vom von vor war waren was weil
    wenn werden wie wir wird wurde wurden zum zur zwei zwischen""",
    # French
    """ainsi alors après au aussi autre autres aux avec avoir avons bien car cas cela celle celui ces cet cette
    chaque chez comme dans des deux donc dont elle elles encore entre est été étaient était être fait ils les leur
    leurs lors lui mais même moins nos notre nous ont par pas peu peut plus pour quand que quel qui sans selon ses
    soit son sont sous sur tous tout toute toutes très une vers vous""",
    # Spanish and Portuguese
    """además ainda algunos antes aos apenas así assim até aunque cada com como con cual cuando das del depois desde
    donde dos durante ela ele eles ella ellos entre era esa ese eso essa esse esta está están estas este esto estos
    foi foram fue fueron hacia han hasta hay isso las los mais mas más mesmo mismo muito muy nas não nos otra otras
    otro otros para pela pelo pero pode por porque puede pueden quando são según sem ser seu seus sido sin sobre son
    sua suas sus também también tanto tem tiene todo todos uma una uno unos""",
    # Italian
    """agli alla alle anche che chi come con cui dai dal dalla degli dei del dell della delle dello dopo due essere
    fra gli hanno loro molto negli nei nel nell nella nelle non ogni per più può quale quando quella quello questa
    queste questi questo senza sia sono stata stato sua sue sul sulla suo tra tutti tutto""",
    # Dutch and Scandinavian
    """aan als bij daar dat deze die dit door dus een geen hebben heeft het hij hun kan kunnen maar meer met naar
    niet nog omdat onder ook tot tussen uit van veel voor waar wat wel werd worden wordt zich zij zijn zoals att blev
    ble där denna denne det detta dette efter eller etter ett fra från för han har hon hun ikke inte med men mot när
    och også också på seg sig skal ska som til till var ved vid være""",
    # Polish and Czech
    """aby ale ani bardzo być był była było czy dla gdy ich jak jako jednak jego jej jest już która które który
    których lub może nad nie oraz pod przez przy się tak także tego tej ten też tylko tym byl byla bylo být jeho
    jejich jen jsem jsou když která které který mezi nebo není pak podle pro před při také tedy této tím již""",
    # Russian and Ukrainian
    """без более будет был была были было быть все всех где даже для его если есть еще ещё или как когда которые
    который которых между может над них однако она они оно под после при так также такой тем того только том уже чем
    через что чтобы эти этих это этого этой этом этот або але від він вона його між про також цього які який""",
    # Greek
    """αλλά από αυτά αυτή αυτό αυτές για δεν είναι ένα ενώ έχει έχουν και κατά μας μεταξύ μια μιας όμως όπως οποία
    ότι που προς στα στη στην στις στο στον στους την της τις τον του τους των""",
    # Korean, in which two syllables are a word
    """그리고 그러나 대한 따라 또한 및 위한 위해 이러한 있는 있다 통해 하는 한다 했다 것이다 같은 경우 때문에""",
)

ALL = ENGLISH | frozenset(" ".join([_APPARATUS, *_OTHER_LANGUAGES]).split())

# Chinese is cut into runs at its grammatical characters and commonest function words.
CHINESE = (
    "我们|可以|进行|通过|以及|一个|一种|本文|其中|因此|由于|如果|但是|没有|基于|对于"
    "|[的了是在和与與及或等这這那其也而并並将將被把从從之为為]"
)
