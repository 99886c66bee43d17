"""What makes a run fail. Counts compare across machines, and costs only on one."""

from collections.abc import Iterator

from bench.figures import Figure, Section

Sections = dict[str, Section]

# A count may rise this much, as any change of order moves the few hardest deals.
COUNT_SLACK = 1.01
# A cost has risen if its best round is this much dearer than the earlier run's worst.
SLACK_BETWEEN_RUNS = 1.3
# Installs that take turns drift together, so less is put down to noise.
SLACK_IN_TURNS = 1.15


def _figures(sections: Sections) -> dict[str, Figure]:
    return {
        f"{title}: {name}: {column}": figure
        for title, section in sections.items()
        for name, row in section.items()
        for column, figure in row.items()
    }


def regressions(now: Sections, stored: Sections, earlier: Sections) -> Iterator[str]:
    """`stored` may be from any machine, and `earlier` is from this one or is empty."""
    stored_figures, earlier_figures = _figures(stored), _figures(earlier)
    for name, figure in _figures(now).items():
        value, check = figure["value"], figure.get("check")
        if known := stored_figures.get(name):
            has_changed = check == "exact" and value != known["value"]
            if has_changed or (check == "count" and value > COUNT_SLACK * known["value"]):
                yield f"{name} is {value:,.8g}, but {known['value']:,.8g} is stored"
        then = earlier_figures.get(name)
        if then and check == "cost" and figure["low"] > SLACK_BETWEEN_RUNS * then["high"]:
            yield f"{name} is {value / then['value']:.2f} times that of the earlier run"
        speed = figure.get("times_baseline")
        if speed and speed["high"] * SLACK_IN_TURNS < 1:
            yield f"{name} is {1 / speed['value']:.2f} times that of the baseline"
