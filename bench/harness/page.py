"""The parts of docs/speed.md that hold figures. Each stands between two comments that name it."""

import re
from collections.abc import Iterator
from statistics import median

from .processes import Failure
from .results import Row, figure, mean
from .targets import Outcome, Target

# A ratio nearer to 1 is within the noise of the quietest machine.
LOSS = 0.97


def table(heading: list[str], rows: list[list[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in [heading, *rows])
    return "\n".join([head, "|" + "---|" * len(heading), *body])


def aim(target: Target) -> str:
    parts = {
        "mean {:g}": target.mean,
        "at least {:g}": target.floor,
        "at most {:g}": target.ceiling,
    }
    return "; ".join(form.format(value) for form, value in parts.items() if value)


def cited(row: Row) -> str:
    return f"`{row.name}` {figure(row.ratio)}"


def finding(outcome: Outcome) -> str:
    rows = outcome.rows
    if len(rows) <= 2:
        return "; ".join(cited(row) + (row.note and f" ({row.note})") for row in rows)
    if outcome.target.ceiling:
        worst = {row.kind: row for row in reversed(rows)}
        return "; ".join(f"most {kind}: {cited(worst[kind])}" for kind in sorted(worst)[::-1])
    middle = figure(median(row.ratio for row in rows))
    return f"of {len(rows)}: mean {figure(mean(rows))}, median {middle}, least {cited(rows[0])}"


def parts(outcomes: list[Outcome]) -> Iterator[tuple[str, str]]:
    machines = list(dict.fromkeys(outcome.machine for outcome in outcomes if outcome.rows))
    targets, losses = [], []
    for outcome in outcomes:
        target = outcome.target
        verdict = ["not measured", "", ""]
        if outcome.rows:
            met = "yes" if target.is_met(outcome.rows) else "**no**"
            verdict = [finding(outcome), met, str(machines.index(outcome.machine) + 1)]
        targets.append([target.what, target.against, aim(target), *verdict])
        # Only a target with a mean has a peer that could be beaten.
        lost = [r for r in outcome.rows if not target.admits(r) or target.mean and r.ratio < LOSS]
        if lost:
            cells = (cited(row) if target.admits(row) else f"**{cited(row)}**" for row in lost)
            losses.append([target.what, target.against, ", ".join(cells)])
    yield "targets", table(["What", "Against", "Target", "Measured", "Met", "Machine"], targets)
    yield "machines", "\n".join(f"{index}. {name}" for index, name in enumerate(machines, start=1))
    yield "losses", table(["What", "Against", "Benchmarks"], losses)


def fill(page: str, outcomes: list[Outcome]) -> str:
    for name, part in parts(outcomes):
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        place = re.search(f"{opening}(.*){closing}", page, re.DOTALL)
        if not place:
            raise Failure(f"the page has lost {opening} or {closing}; put them back")
        page = f"{page[: place.start(1)]}\n\n{part}\n\n{page[place.end(1) :]}"
    return page
