"""Options for the house rules, derived from their table."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

from typer import Option

from turtleking.rules.house_rule_wording import WORDING
from turtleking.rules.house_rules import HOUSE_RULES, Rule

Command = Callable[..., None]


def with_house_rules(*names: str) -> Callable[[Command], Command]:
    """Gives a command an option for each rule. It gets those that were given as `house_rules`."""

    def add_options(command: Command) -> Command:
        @wraps(command)
        def run(**options: Any) -> None:
            given = {name: value for name in names if (value := options.pop(name)) is not None}
            command(house_rules=given, **options)

        declared = signature(command)
        own = [each for each in declared.parameters.values() if each.name != "house_rules"]
        parameters = [*own, *(_option(HOUSE_RULES[name]) for name in names)]
        run.__signature__ = declared.replace(parameters=parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return add_options


def _option(rule: Rule) -> Parameter:
    least, most = (rule.choices[0], rule.choices[-1]) if rule.is_range else (None, None)
    usual = str(rule.default or WORDING[rule.name].if_empty).lower()
    option = Option(
        help=f"{WORDING[rule.name].question} (usually: {usual})",
        metavar="N" if rule.kind is int else None,
        min=least,
        max=most,
    )
    annotation = Annotated[rule.kind | None, option]  # type: ignore[name-defined]
    return Parameter(rule.name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
