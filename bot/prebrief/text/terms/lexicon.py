"""Word lists for terms. All are in lower case."""

from prebrief.text.words import word_set

COURTESIES = word_set("""
    afternoon apologies attn bye cheers congrats congratulations cordially dear evening folks
    greetings guys hello hey hi hiya kindly madam morning mr mrs ms dr prof regards rgds sincerely
    sir sorry thanx thx tks wishes xx anbei danke frau freundlichen geehrte geehrter gruß grüße
    grüßen grüssen guten hallo herr liebe lieber viele bonjour bonsoir cher chère cordialement
    madame merci monsieur salut abrazo atentamente buenas estimada estimado gracias hola saludo
    saludos abraço obrigada obrigado olá buongiorno ciao cordiali grazie saluti bedankt beste groet
    groeten hej hoi здравствуйте привет спасибо уважением gentlemen ladies inconvenience कृपया
    धन्यवाद नमस्ते يرجى شكرا مرحبا merhaba lütfen teşekkürler thxs cya
""")

# A sentence with one of these is more likely to be about the message than about its subject.
POLITE_WORDS = word_set("appreciate appreciated hesitate hope know please thank")

TIMES = word_set("""
    monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays
    fridays saturdays sundays mon tue tues wed thu thur thurs fri sat january february march april
    june july august september october november december jan feb mar apr jun jul aug sep sept oct
    nov dec today tomorrow yesterday tonight tmrw noon midnight pm a.m p.m o'clock eod eow cob asap
    cet cest cst cdt est edt gmt pst pdt utc mins hrs ago montag dienstag mittwoch donnerstag
    freitag samstag sonntag heute morgen gestern uhr lundi mardi mercredi jeudi vendredi samedi
    dimanche demain aujourd hui lunes martes miércoles jueves viernes sábado domingo hoy mañana
    ayer hoje amanhã lunedì martedì mercoledì giovedì venerdì oggi domani maandag dinsdag woensdag
    donderdag vrijdag vandaag понедельник вторник среду четверг пятницу пятницы сегодня завтра next
""")

DEBRIS = word_set("""
    fw fwd aw wg cc bcc ps p.s fyi btw imo imho tbh idk afaik iirc lol haha hehe hmm hm um uh ah
    omg brb np ty yep yup nope nah pls plz gonna wanna gotta kinda wow oops ugh sec e.g i.e vs tel
    fax ext mailto http https www nbsp inc ltd llc corp gmbh passcode img dsc untitled pdf doc docx
    xls xlsx ppt pptx txt jpg jpeg png gif htm em ya yo ya'll unsubscribe autoreply zoom webex
    dial-in et al heh blah regarding concerning including according using
""")

NEVER_IN_TERMS = COURTESIES | TIMES | DEBRIS

# Alone these only say when. After a noun they can name something, as in "launch day".
TIME_UNITS = word_set("""
    day days hour hours minute minutes moment month months night nights week weekend weekends weeks
    year years
""")

# Nouns that would fit any subject. They may end a term, but are seldom one alone.
VAGUE_NOUNS = word_set("""
    ability account action addition advance advantage amount analysis answer application approach
    area article aspect assistance attachment attempt attention author background base basis
    beginning behalf benefit bit blast bottom bunch call case catch-up cause chance change chat
    check-in choice class clue combination comment comparison completion concept concern conclusion
    condition consequence consideration content context contribution convenience conversation
    cooperation copy couple course date deal degree description detail development difference
    difficulty direction discussion e-mail effect effectiveness effort element email end error
    event evidence example exception experience experiment explanation extent fact factor favor
    feature feedback file finding focus folk form framework front fun future goal group guy half
    hand heads help hesitation hope hurry id idea impact implementation implication importance
    improvement increase individual info information input instance interest introduction invite
    issue item job kind lack level light limitation line link list look lot love luck mail majority
    manner matter means meantime meeting message method mind mistake name nature need news note
    notion number objective opinion opportunity order outcome overview page pair paper part
    participation patience people percent performance period person perspective phone piece pin
    ping place pleasure point portion possibility presence problem procedure process progress
    property purpose question range reason reference regard reminder reply request requirement
    research respect response rest result review role scheme section sense series set side sign
    situation solution sort stage start state status step study stuff subject success suggestion
    summary support sync system task technique term thing thought time top topic total touch
    trouble type understanding update url usage use usefulness value variety version view way while
    whole word work world worry
""")

# Modifiers that praise, count or point, and so seldom belong to the name of a thing.
VAGUE_MODIFIERS = word_set("""
    able above accurate actual additional alternative amazing appropriate associated attached
    available awesome bad based basic best better big brief brilliant broad certain chosen clear
    common complete comprehensive considerable continued conventional cool correct corresponding
    current desired detailed different difficult due earlier early easy effective efficient
    enclosed entire essential exact excellent excited exciting existing extensive extra fair
    fantastic final fine first following former full fundamental funny future general given glad
    good grateful great greater happy helpful higher huge immediate important improved increased
    increasing individual initial interested interesting key kind known large larger last late
    later latest latter likely limited little lovely lower main major minor multiple necessary new
    nice novel numerous obtained obvious old ongoing original outstanding overall particular past
    perfect pleased popular possible potential powerful practical preliminary present presented
    pretty previous prior promising prompt proper proposed quick ready real reasonable recent
    related relevant remaining required respective resulting revised right second selected separate
    serious short significant similar simple single small smaller so-called special specific
    standard strong subsequent substantial successful sufficient suitable sure terrific third
    timely total traditional tremendous true typical underlying unique upcoming updated urgent
    useful usual valuable various warm well-known whole wide wonderful wrong
""")

GIVEN_NAMES = word_set("""
    aaron adam ahmed aisha alan alex alice alicia allen amanda amy ana andrea andrew andy angela
    ann anna anne anthony barbara barry ben beth betty bob brad brenda brent brian bruce carl
    carla carlos carol caroline catherine charles charlie chen cheryl chris christine christopher
    cindy claire craig dan dana daniel danny dave david debbie deborah debra dennis diana diane
    don donna doug ed edward elena elizabeth ellen emily emma eric erik erin eva fatima frank fred
    gary george gerald gina greg hannah hans harry heather helen henry ian ivan jack jacob james
    jane janet jason jay jean jeff jeffrey jen jennifer jenny jeremy jerry jessica jill jim joan
    joe john jon jonas jonathan jordan jorge jose joseph josh juan judy julia julie justin karen
    kate katherine kathleen kathy katie kay keith kelly ken kenneth kevin kim kyle larry laura
    lauren lee lena leo leslie linda lisa liz lori louise lucy luis luke lynn marc marco margaret
    maria marie marta martha martin mary matt matthew maya megan mei melissa michael michelle mike
    mohammed molly monica nadia nancy natalie nathan neil nick nicole nina oliver olivia omar pam
    pat patricia patrick paul paula pedro pete peter phil philip priya rachel raj ralph randy ravi
    ray rebecca richard rick rob robert robin roger ron russell ruth ryan sally sam samuel sandra
    sara sarah scott sean sharon simon sofia sophie stacey stan stephanie stephen steve steven sue
    susan ted teresa terry thomas tim tina todd tom tony tracy victor vince wei wendy william yuki
""")

# Chinese has no spaces, so its function words, courtesies and times are what part its phrases.
# The last line is Japanese, where hiragana does most of that work.
HAN_STOP_WORDS = word_set("""
    的 了 是 在 和 与 及 或 把 被 给 请 吗 呢 吧 啊 我 你 您 他 她 它 们 这 那 也
    都 就 还 很 不 没 有 将 从 向 个 已 與 給 請 嗎 們 這 還 沒 將 從 個 我们 你们
    他们 大家 各位 你好 您好 谢谢 謝謝 感谢 麻烦 辛苦 可以 能否 是否 需要 已经 已經 应该
    如果 因为 所以 但是 而且 以及 或者 关于 對於 对于 根据 通过 进行 一下 一个 一些 这个
    那个 什么 怎么 没有 所有 之前 之后 以前 以后 尽快 现在 目前 今天 明天 昨天 后天 上午
    下午 晚上 本周 下周 上周 周一 周二 周三 周四 周五 周六 周日 星期一 星期二 星期三 星期四
    星期五 星期六 星期日 发给 发送 讨论 确认 查看 查收 希望 收到 准备 完成 今日 明日 昨日
    本日 今週 来週 先週 午前 午後 月曜日 火曜日 水曜日 木曜日 金曜日 土曜日 日曜日 世話 確認
    様 私 皆様
""")

# Words that merely contain one of those.
HAN_WHOLE_WORDS = word_set("""
    申请 邀请 请求 请假 申請 邀請 請求 申請書 請求書 目的 在线 存在 在庫 参与 及时 涉及 供给
    給与 方向 向量 个人 個人 有限 有效 共有 就业 首都 京都 都市 还款 不动产 不動産 不具合
    仕様 仕様書 了解 終了 完了 和解
""")
