"""The templates, and what they may call."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from turtleking.formats.log import type_name
from turtleking.rules.dealing.cards import hand_worth
from turtleking.rules.dealing.length import limit_for, usual_deals, usual_minutes
from turtleking.rules.dealing.odds import chance_of_losing
from turtleking.rules.dealing.showdown import lowest
from turtleking.rules.house_rule_wording import WORDING
from turtleking.rules.house_rules import HOUSE_RULES
from turtleking.screens import language as words
from turtleking.screens.assets import ALL_STYLES, FIRST_STYLES
from turtleking.screens.frame.parts import short_names
from turtleking.screens.frame.parts.qr import draw_qr
from turtleking.screens.frame.turtles.moods import mood
from turtleking.screens.party.lobby.choices import start_choices
from turtleking.screens.play.dealt_game.ring import ring
from turtleking.screens.play.finish.awards import awards
from turtleking.screens.play.finish.story import story
from turtleking.screens.regions import attributes, items, slot
from turtleking.tables.dealing.shared_phone import lacks_phone

TEMPLATES = Path(__file__).parent

# Gives the HTML of the macro with that name, for those values.
Draw = Callable[..., str]


class _Unindented(FileSystemLoader):
    """Indentation would keep an element from matching `:empty`, and add 9% to a page."""

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_fresh = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), path, is_fresh


def render(template: str, language: str, context: dict[str, Any]) -> str:
    return environment(language).get_template(template).render(context)


@cache
def macros(language: str, *templates: str) -> dict[str, Callable[..., str]]:
    modules = [environment(language).get_template(template).module for template in templates]
    return {name: macro for module in modules for name, macro in vars(module).items()}


@cache
def environment(language: str) -> Environment:
    jinja = Environment(
        loader=_Unindented(TEMPLATES),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_translations(words.catalogue(language), newstyle=True)  # type: ignore[attr-defined]
    helpers: tuple[Any, ...] = (awards, chance_of_losing, draw_qr, limit_for, mood, ring, story)
    helpers += (lacks_phone, attributes, items, slot, start_choices)
    jinja.globals |= {each.__name__: each for each in (*helpers, usual_deals, usual_minutes)} | {
        "language": language,
        "languages": words.LANGUAGES,
        "all_styles": ALL_STYLES,
        "first_styles": FIRST_STYLES,
        "rule_table": HOUSE_RULES,
        "rule_wording": WORDING,
        "rank_names": words.rank_names(language),
        "previews": _link_previews,
        "span": partial(words.span, language=language),
        "shortened": short_names.shortened,
    }
    jinja.filters |= {
        "who": _isolated,
        "upper_first": lambda text: text[:1].upper() + text[1:],
        "at_least": _at_least,
        "moment": _moment,
        "day": partial(_day, language=language),
        "written_out": partial(words.written_out, language=language),
        "decimals": partial(words.decimals, language=language),
        "percent": partial(words.percent, language=language),
        "explained": partial(words.explain, language=language),
        "type_name": type_name,
        "lowest": lowest,
        "worth": hand_worth,
        # For a macro of hashable values. Without it, a list of games takes 31% longer to serve.
        "remembered": lru_cache(8192, typed=True),
    }
    return jinja


def _link_previews(language: str) -> object:
    return environment(language).get_template("frame/parts/link_previews.html").module


def _isolated(name: str) -> Markup:
    """A name in a right-to-left script must not reorder the words around it."""
    return Markup("<bdi>%s</bdi>") % name


def _at_least(count: int, *steps: int) -> str:
    """Classes for a style that goes by how many there are. Old browsers cannot count children."""
    return " ".join(f"at-least-{step}" for step in steps if count >= step)


def _day(day: date | str, language: str) -> Markup:
    return Markup('<time datetime="%s">%s</time>') % (day, words.written_out(day, language))


def _moment(timestamp: float) -> Markup:
    """A script rewrites this in the phone's own time zone."""
    moment = datetime.fromtimestamp(timestamp, UTC)
    text = f"{moment:%Y-%m-%d %H:%M} UTC"
    return Markup('<time datetime="%s">%s</time>') % (moment.isoformat(timespec="seconds"), text)
