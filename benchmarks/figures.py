"""Prints a figure beside its target."""

import os
import platform
from math import ceil
from statistics import median


def show_machine():
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{system}, load {os.getloadavg()[0]:.2f}, Python {platform.python_version()}")


def show(what, value, unit, under=None, at_least=None):
    verdict = ""
    if under is not None:
        verdict = f" (under {under}: {'met' if value < under else 'MISSED'})"
    if at_least is not None:
        verdict = f" (at least {at_least}: {'met' if value >= at_least else 'MISSED'})"
    print(f"{what}: {value:.{1 if value >= 10 else 2}f} {unit}{verdict}", flush=True)


def percentile(values, share):
    return sorted(values)[ceil(len(values) * share / 100) - 1]


def show_times(what, milliseconds, share, under=None):
    what += f", {len(milliseconds)} times, median {median(milliseconds):.1f} ms, p{share}"
    show(what, percentile(milliseconds, share), "ms", under)
