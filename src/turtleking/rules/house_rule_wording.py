"""The words for each house rule: on the screens, in the commands' help, and in exported sheets.

`in_files` is English and Danish. It is a file format, and so not in the catalogues, where a
translation could change it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from turtleking.rules.errors import translatable as _
from turtleking.rules.house_rules import Ace, Compare, GlassRule, Places


@dataclass(frozen=True, slots=True)
class Choice:
    """`label` answers the rule's question in a form, and `summary` stands alone."""

    label: str
    summary: str
    in_files: tuple[str, str]


@dataclass(frozen=True, slots=True)
class Wording:
    """A number or a text has no `choices`, but one `summary` that it is put into.

    A rule that is not `main` is a variant: it is folded away, and named only when it is changed.
    """

    question: str
    in_files: tuple[str, str]
    choices: Mapping[object, Choice] = field(default_factory=dict)
    summary: str = ""
    if_empty: str = ""
    main: bool = False


WORDING = {
    "limit": Wording(
        _("Out at this many sips"), ("Limit", "Grænse"), summary=_("Limit %(limit)s"), main=True
    ),
    "compare": Wording(
        _("A showdown compares"),
        ("Showdown", "Visning"),
        {
            Compare.SUM: Choice(_("Sum of cards"), _("Sum of cards"), ("sum", "sum")),
            Compare.HIGHEST: Choice(
                _("Highest card"), _("Highest card"), ("highest card", "højeste kort")
            ),
        },
        main=True,
    ),
    "ace": Wording(
        _("The ace is"),
        ("Ace", "Es"),
        {
            Ace.HIGH: Choice(_("High (14)"), _("Ace high"), ("high", "højt")),
            Ace.LOW: Choice(_("Low (1)"), _("Ace low"), ("low", "lavt")),
        },
        main=True,
    ),
    "glass": Wording(
        _("The glass"),
        ("Glass", "Glas"),
        {
            GlassRule.GROWING: Choice(_("Grows"), _("Growing glass"), ("growing", "voksende")),
            GlassRule.NORMAL: Choice(
                _("Always normal"), _("Always a normal glass"), ("normal", "almindeligt")
            ),
            GlassRule.EXTRA_LARGE: Choice(
                _("Always extra large"),
                _("Always an extra large glass"),
                ("extra large", "ekstra stort"),
            ),
        },
    ),
    "peek": Wording(
        _("Peek"),
        ("Peek", "Kig"),
        {
            True: Choice(_("At one card"), _("Peek at one card"), ("yes", "ja")),
            False: Choice(_("No peeking"), _("No peeking"), ("no", "nej")),
        },
    ),
    "cards": Wording(_("Cards each"), ("Cards", "Kort"), summary=_("%(cards)s cards")),
    "drink": Wording(
        _("Drink"), ("Drink", "Drik"), summary=_("Drink: %(drink)s"), if_empty=_("water")
    ),
    "places": Wording(
        _("Those who are out are placed by"),
        ("Places", "Placering"),
        {
            Places.TOTAL: Choice(_("Fewest sips"), _("Placed by sips"), ("total", "slurke")),
            Places.LASTED: Choice(
                _("Who lasted longest"),
                _("Placed by who lasted longest"),
                ("lasted longest", "holdt længst"),
            ),
        },
    ),
}
