"""The words that people head their columns with."""

import re
from functools import lru_cache

from turtleking.formats.sheets import marks
from turtleking.formats.sheets.answers import Role

LIMIT = (
    r"(?:limit|gr(?:æ|ae)nsen?|max\.?(?: sips| slurke|(?= [0-9]))|ude (?:ved|på)|out (?:at|on)"
    r"|(?:spille[rts]|spillede(?: i| vi)?|play(?:ed|ing)?|først|first) (?:til|to))"
)
WINNER = r"(?:vinder(?:en)?|winner|(?:skildpadde)?konge|(?:turtle )?king|vandt|won|champion)"
PLAYERS = r"(?:spillere|players|deltagere|hvem var med|who played|med)"
NAMING = {Role.WHO, Role.WINNER, Role.PLAYERS}
TIMESTAMP = re.compile("timestamp|tidsstempel", re.IGNORECASE)
LEGEND = re.compile(r"(?<!\w)([^\W\d]) ?= ?([^,;()]+)")
JOINS = re.compile(r"^start|\bjoin|\bkom(?:mer)? med")
PLACE = re.compile(r"place|plads|placering|rank|position")
IN_ORDER = re.compile(r"rækkefølge|(?:finishing |finish )?order|placeringer|ranking")
SURELY_A_DEAL = re.compile("deal|giv|hand|hånd", re.IGNORECASE)
WINS = re.compile(r"(?:antal |total )?(?:sejre|wins|kroner|crowns|vundne|games won)")
_OTHERS = "others|andre|tabere|losers|modstandere|opponents"
WITHOUT_WINNER = re.compile(rf"{_OTHERS}|2")

_BETWEEN_NAMES = re.compile(r"[,;/&+\n]| (?:og|and) ")
_NUMBER = r"s?(?:[ .]*(?:#|no|nr|number|nummer|id))?"
# The first that fits holds.
_HEADINGS = {
    Role.DEAL: rf"(?:{marks.DEAL}){_NUMBER}",
    Role.GAME: rf"(?:spil|game|kamp|parti|match|aften|night|uge|week|bord|table){_NUMBER}",
    Role.LIMIT: rf".*\b{LIMIT}\b.*",
    Role.WINNER: rf".*\b{WINNER}\b.*",
    Role.PLAYERS: rf"{PLAYERS}|.*\b(?:spillede|deltog|played|{_OTHERS})\b.*"
    r"|(?:spiller|player) ?[0-9]+|[0-9]+(?:st|nd|rd|th|\.)(?: pla.*)?"
    rf"|{IN_ORDER.pattern}",
    Role.IGNORE: r"(?:not(?:e|es|er|at|ater)|comments?|kommentar(?:er)?|remarks?|bem(?:ærk\w*)?"
    r"|(?:next |næste )?glas(?:s|ses|set)?(?:[ -]?(?:sizes?|størrelser?|str))?|sizes?|størrelser?"
    r"|info|description|beskrivelse|time|tid|kl|date|dato|giver|dealer|sted|hos|vært|host|venue"
    rf"|sejre|wins|kroner|crowns|{PLACE.pattern}|antal (?:giv|spillere))(?: ?[(/].*)?",
    Role.WHO: r"navne?|(?:player )?names?|spiller(?:navn)?|player|drinker|taber|loser"
    r"|(?:hvem|who)\b.*|.*\bdra[kn]k?",
    Role.SIPS: rf".*(?:slurk|\bsips?\b|\bpoints?\b|{marks.TOTAL.pattern}).*|antal|score|stilling",
}


@lru_cache(1024)
def role_of(heading: str) -> Role | None:
    word = marks.keyword(heading)
    return next((role for role, words in _HEADINGS.items() if re.fullmatch(words, word)), None)


def names_in(text: str) -> list[str]:
    return [name.strip() for name in _BETWEEN_NAMES.split(text) if marks.count(name) != 0]
