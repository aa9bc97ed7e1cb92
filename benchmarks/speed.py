"""Times every feature, as a command and through the API, beside the alternatives in one run.

    python benchmarks/speed.py DATA [--sizes small guardian nyt other tenfold] [--steps NAME...]
    python benchmarks/speed.py DATA --sizes guardian --no-api --steps tags "stats again" report

DATA is a folder with portals/NAME.csv.gz (see workloads.py). A server of its own is used.
"""

import argparse
import logging
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median

from workloads import ARCHIVES, Workload, workload, write_marks

import tagneo
from tagneo.server import LocalServer

TAGNEO = str(Path(sys.executable).with_name("tagneo"))
ALTERNATIVES = str(Path(__file__).with_name("alternatives.py"))
RIVAL = "rival"
DRAFT = "Carmaker recalls electric cars after safety inquiry"
TOGETHER = ("import", "stats", "endogeneity", "hierarchy build")
# The steps that must run before a step, besides the import.
NEEDS = {
    "stats again": ("stats",),
    "hierarchy show": ("hierarchy build",),
    "compare": ("hierarchy build",),
    "related again": ("related",),
    "recirculation": ("visits import",),
    "visits evaluate": ("visits import",),
    "next, blended": ("visits import",),
    "report --days 7": ("hierarchy build", "import a night"),
    "portals undo": ("import a night",),
    "report": ("hierarchy build", "import a night", "portals undo"),
    "apply": ("hierarchy build",),
    "restore": ("backup", "portals drop"),
}


@dataclass(frozen=True)
class Step:
    name: str
    words: list[object]  # the command, with PORTAL for the portal
    call: Callable[..., object]  # given the database, and the portal's name
    alternative: tuple[object, ...] = ()
    prepare: Callable[[str], None] = lambda portal: None  # not timed


def steps(work: Workload, folder: Path) -> list[Step]:
    """In an order in which each finds no cached result of its own, unless its name says "again"."""
    hub, (kept, absorbed, *_) = work.hub, work.middling_tags
    files = "tags.gexf", "menu.json", "report.html", "marks.json", "backup"
    gexf, menu, html, marks, saved = (folder / name for name in files)

    def ask(name, call, *words, alternative=()):
        command = [*(words or name.split()), "--portal", "PORTAL"]
        return Step(name, command, lambda database, p: call(database.portal(p)), alternative)

    def load(name, file, alternative=()):
        command = ["import", file, "--portal", "PORTAL"]
        return Step(name, command, lambda db, p: db.import_articles(file, portal=p), alternative)

    def whole(name, call, *words):
        return Step(name, list(words), call)

    return [
        load("import", work.archive, ("unwind_merge",)),
        load("import again", work.archive),
        ask("stats", lambda p: p.stats(), alternative=("igraph_stats",)),
        ask("stats again", lambda p: p.stats(), "stats", alternative=("igraph_stats",)),
        ask("tags", lambda p: p.tags(), alternative=("pandas_tags",)),
        ask(
            "tags --sort clustering",
            lambda p: p.tags("clustering"),
            alternative=("igraph_clustering",),
        ),
        ask(
            "tags --sort betweenness",
            lambda p: p.tags("betweenness"),
            alternative=("igraph_betweenness",),
        ),
        ask("tags --sort pagerank", lambda p: p.tags("pagerank"), alternative=("igraph_pagerank",)),
        ask("tag", lambda p: p.tag(hub), "tag", hub, alternative=("igraph_clustering",)),
        ask(
            "articles",
            lambda p: p.articles(hub),
            "articles",
            hub,
            alternative=("pandas_articles", hub),
        ),
        ask("communities", lambda p: p.communities(), alternative=("igraph_communities",)),
        ask("sections suggest", lambda p: p.sections.suggest()),
        ask("next", lambda p: p.next(hub), "next", hub, alternative=("pandas_neighbours", hub)),
        ask(
            "next, exogenous",
            lambda p: p.next(hub, model="exogenous"),
            "next",
            hub,
            "--model",
            "exogenous",
            alternative=("pandas_next", hub),
        ),
        ask("endogeneity", lambda p: p.endogeneity(), alternative=("scipy_endogeneity",)),
        ask("hierarchy build --method b2013", lambda p: p.hierarchy.build("b2013")),
        ask("hierarchy build", lambda p: p.hierarchy.build()),
        ask("hierarchy show", lambda p: p.hierarchy.show()),
        whole("compare", lambda db, p: db.compare(p, RIVAL), "compare", "PORTAL", RIVAL),
        ask("topics", lambda p: p.topics()),
        whole("coverage", lambda db, p: db.coverage(p, RIVAL), "coverage", "PORTAL", RIVAL),
        ask(
            "export navigation",
            lambda p: p.export("navigation", menu),
            *("export", "navigation", "-o", menu),
        ),
        *(
            ask(
                name,
                lambda p: p.related(DRAFT),
                *("related", DRAFT),
                alternative=("sklearn_related", DRAFT),
            )
            for name in ("related", "related again")
        ),
        ask(
            "suggest",
            lambda p: p.suggest(DRAFT),
            *("suggest", DRAFT),
            alternative=("sklearn_suggest", DRAFT),
        ),
        ask("duplicates", lambda p: p.duplicates(), alternative=("rapidfuzz_duplicates",)),
        ask("trends", lambda p: p.trends()),
        ask("missing", lambda p: p.missing()),
        ask("check", lambda p: p.check()),
        ask("visits import", lambda p: p.visits.import_(work.log), "visits", "import", work.log),
        ask(
            "recirculation",
            lambda p: p.recirculation(),
            alternative=("pandas_recirculation", work.log),
        ),
        ask("visits evaluate", lambda p: p.visits.evaluate()),
        ask("next, blended", lambda p: p.next(hub), "next", hub),
        ask("export gexf", lambda p: p.export("gexf", gexf), "export", "gexf", "-o", gexf),
        load("import a night", work.night),
        whole(
            "report --days 7",
            lambda db, p: db.report(html, p, days=7),
            *("report", "--days", 7, "-o", html, "-p", "PORTAL"),
        ),
        whole("portals undo", lambda db, p: db.portals.undo(p), "portals", "undo", "PORTAL"),
        whole("report", lambda db, p: db.report(html, p), "report", "-o", html, "-p", "PORTAL"),
        Step(
            "apply",
            ["apply", marks, "--yes"],
            lambda db, p: db.apply(marks, yes=True),
            prepare=lambda portal: write_marks(work, portal, marks),
        ),
        ask("merge", lambda p: p.merge(absorbed, into=kept), "merge", absorbed, "--into", kept),
        whole("backup", lambda db, p: db.backup(saved, [p]), "backup", "-o", saved, "-p", "PORTAL"),
        whole(
            "portals drop",
            lambda db, p: db.portals.drop(p),
            *("portals", "drop", "PORTAL", "--yes", "--wait"),
        ),
        whole("restore", lambda db, p: db.restore(saved), "restore", saved),
    ]


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: int = 0
    finished: bool = True

    def __str__(self) -> str:
        return f"{self.seconds:.2f}" if self.finished else f"> {self.seconds:.0f}"


def run(command: list[object], patience: float = 3600) -> Timing:
    """One whole command, with its peak memory. It is ended once patience runs out."""
    words, peak = list(map(str, command)), 0
    with tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=errors)
        (waiter := threading.Thread(target=process.wait)).start()
        while waiter.is_alive():
            peak = max(peak, peak_megabytes(process.pid))
            if time.perf_counter() - began > patience:
                process.kill()
                return Timing(patience, peak, finished=False)
            waiter.join(0.05)
        if process.returncode not in (0, 3):
            errors.seek(0)
            sys.exit(f"{' '.join(words)} failed:\n{errors.read().decode()}")
        return Timing(time.perf_counter() - began, peak)


def peak_megabytes(pid: int) -> int:
    """Linux's record of the most memory that a process has held."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) // 1024
    except OSError, IndexError:
        return 0


def median_of(timings: list[Timing]) -> Timing:
    return Timing(
        median(timing.seconds for timing in timings),
        max(timing.megabytes for timing in timings),
        all(timing.finished for timing in timings),
    )


def chosen_steps(every: list[Step], names: list[str] | None) -> list[Step]:
    """The named steps, or all, together with those that must run before them."""
    if not names:
        return every
    if unknown := set(names) - {step.name for step in every}:
        sys.exit(f"No step {unknown}. Choose from: {'; '.join(step.name for step in every)}")
    wanted = {"import", *names, *(need for name in names for need in NEEDS.get(name, ()))}
    return [step for step in every if step.name in wanted]


def time_commands(chosen: list[Step], portal: str) -> dict[str, Timing]:
    timings = {}
    for step in chosen:
        step.prepare(portal)
        words = [portal if word == "PORTAL" else word for word in step.words]
        timings[step.name] = run([TAGNEO, *words])
    return timings


def time_calls(chosen: list[Step], portal: str) -> dict[str, Timing]:
    timings = {}
    with tagneo.connect() as database:
        for step in chosen:
            step.prepare(portal)
            began = time.perf_counter()
            step.call(database, portal)
            timings[step.name] = Timing(time.perf_counter() - began)
    return timings


def medians(rounds: list[dict[str, Timing]]) -> dict[str, Timing]:
    """Each step's median over the rounds, and the sum of the steps in TOGETHER if all ran."""
    found = {name: median_of([each[name] for each in rounds]) for name in rounds[0]}
    if all(name in found for name in TOGETHER):
        parts = [found[name] for name in TOGETHER]
        total = Timing(sum(t.seconds for t in parts), max(t.megabytes for t in parts))
        found[" + ".join(TOGETHER)] = total
    return found


def measure(size: str, options: argparse.Namespace, folder: Path) -> None:
    """Each round imports into a new portal, so that it finds no cached result."""
    work = workload(size, options.data, folder)
    chosen, rounds = chosen_steps(steps(work, folder), options.steps), range(options.repeat)
    commands = medians([time_commands(chosen, f"{size}-cli-{number}") for number in rounds])
    calls = {}
    if not options.no_api:
        calls = medians([time_calls(chosen, f"{size}-api-{number}") for number in rounds])

    @cache
    def alternative(job: str, *arguments: object) -> Timing:
        command, timings = [sys.executable, ALTERNATIVES, job, work.archive, *arguments], []
        for _ in rounds:
            timings.append(run(command, options.patience))
            if timings[0].seconds > options.once_above:
                break
        return median_of(timings)

    print(f"\n{size}: {work.articles:,} articles. Medians of {options.repeat}.")
    if options.patience:
        print(f"Counting its tags with one line of pandas: {alternative('pandas_one_liner')} s.")
    print("\n| Step | Command, s | MB | API, s | Alternative | s | Ratio |")
    print("|---|--:|--:|--:|---|--:|--:|")
    jobs = {step.name: step.alternative for step in chosen}
    for name, ours in commands.items():
        job, beside = jobs.get(name, ("networkx_everything",)), "| |"
        if job and options.patience and (not options.steps or name in options.steps):
            theirs = alternative(*job)
            ratio = f"{'' if theirs.finished else '> '}{theirs.seconds / ours.seconds:.1f}"
            beside = f"{job[0]} | {theirs} | {ratio}"
        print(
            f"| {name} | {ours} | {ours.megabytes} | {calls.get(name, '')} | {beside} |", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", nargs="+", choices=ARCHIVES, default=list(ARCHIVES))
    parser.add_argument("--no-api", action="store_true", help="time only the commands")
    parser.add_argument("--steps", nargs="+", help="only these, and the steps that they need")
    parser.add_argument(
        "--repeat", type=int, default=3, help="the runs of which to take the median"
    )
    parser.add_argument(
        "--once-above",
        type=float,
        default=10,
        help="seconds above which an alternative is run once",
    )
    parser.add_argument(
        "--patience", type=float, default=200, help="seconds for an alternative; 0 runs none"
    )
    options = parser.parse_args()
    needs_rival = not options.steps or bool({"compare", "coverage"} & set(options.steps))
    logging.getLogger("tagneo").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        server = LocalServer(Path(folder))
        try:
            address = server.ensure_running()
            os.environ.update(
                TAGNEO_URI=address.uri, TAGNEO_USER=address.user, TAGNEO_PASSWORD=address.password
            )
            warm_up(options.data / "portals", needs_rival)
            print(f"`import neo4j`: {run([sys.executable, '-c', 'import neo4j'])} s.", end=" ")
            print(f"`tagneo --help`: {run([TAGNEO, '--help'])} s.")
            for size in options.sizes:
                measure(size, options, Path(folder))
                print(f"\nThe server's peak so far: {peak_megabytes(server.status().pid):,} MB.")
        finally:
            server.stop()


def warm_up(portals: Path, with_rival: bool) -> None:
    """Let the server compile its code, for both sides, and give `compare` a rival."""
    run([sys.executable, ALTERNATIVES, "unwind_merge", portals / "reuters.csv.gz"])
    run([TAGNEO, "import", portals / "reuters.csv.gz", "--portal", "warm-up"])
    for words in (["stats"], ["communities"], ["hierarchy", "build"], ["tags"]):
        run([TAGNEO, *words, "--portal", "warm-up"])
    if with_rival:
        run([TAGNEO, "import", portals / "nyt.csv.gz", "--portal", RIVAL])
        run([TAGNEO, "hierarchy", "build", "--portal", RIVAL])


if __name__ == "__main__":
    main()
