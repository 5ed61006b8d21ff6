"""The word lists of the rule cascade."""

from prebrief.text.words import word_set

INFORMING_VERBS = word_set("advise clarify confirm describe explain indicate inform specify tell")
COMMUNICATIVE_VERBS = INFORMING_VERBS | word_set("""
    answer ask call cc chase circulate contact copy discuss distribute dm e-mail email escalate fax
    follow forward give introduce invite let loop mail message notify phone ping post present
    provide reach remind reply report resend respond return ring rsvp send share show speak submit
    talk text upload write
""")
ACTIVITY_VERBS = word_set("""
    add amend apply approve archive arrange assign attend book bring build buy cancel change check
    choose clean close collect come complete coordinate correct cover create delete deliver deploy
    do double-check download draft drop edit ensure file fill finalise finalize find finish fix get
    go grab handle help hold include install investigate issue join keep leave list look make mark
    meet merge move open order organise organize pay pick plan prepare print process publish pull
    push put raise read rebase register release remember remove renew replace rerun reschedule
    reserve reset restart revert review revise run save schedule set ship sign sort start stop
    switch sync take test try update use verify visit wait work
""")
ACTION_VERBS = COMMUNICATIVE_VERBS | ACTIVITY_VERBS

QUESTION_WORDS = word_set("how what when where which who whom whose why")
REQUESTING_MODALS = word_set("can could will would shall")
AUXILIARIES = REQUESTING_MODALS | word_set("""
    am are ca did do does had has have is may might must should was were wo 's 're
""")
OBLIGING_WORDS = word_set("must need needs should ought")
CONDITIONS = word_set("if once unless when whenever after before")

WRITER = word_set("i we")
READER = word_set("you anybody anyone everybody everyone somebody someone")
SUBJECTS = WRITER | READER | word_set("he she it they there this that these those the my your our")

OPENING_FILLERS = word_set("""
    actually ah also and anyway but cool finally first great hello hey hi hmm however just lol
    maybe next no now oh ok okay otherwise perhaps so sorry sure thanks then well yeah yep yes
""")
