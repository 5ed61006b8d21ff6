"""The words of a text that carry its meaning, in any language. Quick, and light to import."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ENGLISH_STOP_WORDS = word_set("""
    a about above across actually after again against all almost along already also although
    always am among an and another any anybody anyone anything anyway anywhere are aren around as
    at be became because become been before being below besides between both but by can cannot
    cant could couldn did didn didnt do does doesn doesnt doing don done dont down during each eg
    either else enough etc even ever every everybody everyone everything few for from further get
    gets getting got had hadn has hasn have haven having he her here hers herself him himself his
    how however i ie if im in instead into is isn it its itself ive just least less let lets ll
    many may maybe me might mine more most much must my myself neither never no nobody none nor
    not nothing now of off often oh ok okay on once one ones only onto or other others otherwise
    our ours ourselves out over own per perhaps please quite rather re really same several shall
    she should shouldn since so some somebody someone something sometimes somewhere still such
    than thank thanks that thats the their theirs them themselves then there therefore these they
    this those though through thus to too toward towards under unless until up upon us ve very via
    was wasn we well were weren what whatever when whenever where whereas whether which while who
    whom whose why will with within without won would wouldn yeah yes yet you your yours yourself
""")

GERMAN_STOP_WORDS = word_set("""
    aber alle als auch auf aus bei beim bis bitte dabei damit dann das dass dein deine dem den denn
    der des dich diese diesem diesen dieser dieses doch du durch ein eine einem einen einer eines
    er es etwas euch für gibt habe haben hast hatte hier ich ihm ihn ihnen ihr ihre ihren ist jetzt
    kann kannst kein keine können könnten könntest mehr mein meine mich mir muss müssen nach nicht
    noch nur ob oder ohne schon sehr sein seine sich sie sind soll sollten über um und uns unser
    unsere unter vom von vor weil wenn wer werde werden wie wir wird wo wurde zu zum zur
""")

# French, Spanish, Portuguese, Italian, Dutch, Swedish, Polish, Russian, Turkish, Hindi, Arabic.
OTHER_STOP_WORDS = word_set("""
    à afin alors au aussi aux avant avec avez avoir avons ça ce cela ces cet cette chez comme dans
    de déjà donc elle elles en entre et été être faut il ils je le les leur leurs lui mais mes moi
    ne nos notre nous ont ou où pas peut peux pourriez pouvez qu quand que quel quelle qui sans se
    sera ses sommes sont suis sur tous tout toute très tu une vos votre vous algo antes aquí cada
    como cómo cual cuando del desde donde el él ella ellos esa ese eso esta está están estas este
    esto estos fue hasta hemos las lo los más mi muy necesito nosotros nuestra nuestro para pero
    podemos podrías por porque puede puedes qué ser si sí sobre su también te tenemos tengo tiene
    todo todos una unas uno unos usted ya yo ao aos às até da ela ele essa esse estão eu foi isso
    já meu minha muito não nas nós nossa nosso pela pelo pode são seu sua também tem uma você
    abbiamo alla anche che dal dalla degli dei della delle dello di è gli ho io nel nella perché
    più puoi questa questo siamo sono sul sulla tra aan bij dat deze dit een graag heb hebben heeft
    het hij ik jij jullie kan kun kunnen maar mijn moet naar niet nog ook onze op uit voor wat wij
    wordt ze zij zijn är att av det ett för från har inte jag och om på som vi czy dla jak jest już
    nie od oraz proszę przez się że а без будет бы был была были было в вам вас во вот все вы да
    для до его ее если есть еще ещё же за и из или их к как когда ко ли мне можно мы на нам нас не
    нет но нужно о об он она они от по пожалуйста после при с со так также то только ты у уже что
    чтобы это этот я bir bu için ile में का की के को से है हैं और पर यह في من على إلى عن مع أن هذا
    هذه قبل بعد
""")

# Stop words of those languages that mean something in English, and so are kept by default.
AMBIGUOUS_STOP_WORDS = word_set("""
    ai al car ci com come con dar die dir door dos em era est favor ha hat hay la man med men met
    mit mon na non os par plus po pour sa sin son sus till ton un van war
""")

STOP_WORDS = ENGLISH_STOP_WORDS | GERMAN_STOP_WORDS | OTHER_STOP_WORDS

HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff"
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
# `\w` leaves out the accents and vowel signs of Latin, Hebrew, Arabic, Indic and Thai script.
MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e"
LETTER = rf"(?:[^\W_{HAN}{HIRAGANA}{KATAKANA}]|[{MARKS}])"
"""A letter or digit of a script that puts spaces between its words."""

_ASCII_WORD = re.compile(r"[a-z0-9]{2,}")
_WORD = re.compile(rf"({LETTER}{{2,}}|[{KATAKANA}]{{2,}})|([{HAN}]{{2,}})")


def content_words(text: str) -> list[str]:
    """Lower-case words, in order, without stop words, bare numbers or single letters.

    Chinese characters, which are written without spaces, come as overlapping pairs.
    """
    text = text.lower()
    words = _ASCII_WORD.findall(text) if text.isascii() else _words_of_any_script(text)
    return [word for word in words if word not in STOP_WORDS and not word.isdigit()]


def _words_of_any_script(text: str) -> list[str]:
    words: list[str] = []
    for word, characters in _WORD.findall(text):
        if word:
            words.append(word)
        else:
            words.extend(characters[i : i + 2] for i in range(len(characters) - 1))
    return words
