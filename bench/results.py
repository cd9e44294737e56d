"""Runs a benchmark's test program, and tabulates its verdicts."""

import os
import re
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

BUILD = Path(__file__).resolve().parent.parent / "build"
OUTPUT = BUILD / "bench-output"
OPERATIONS = ["create", "update", "delete", "read", "search"]


@dataclass
class Result:
    verdict: str
    seconds: float
    prompt_tokens: int

    def __str__(self) -> str:
        tokens = f", {self.prompt_tokens} tokens" if self.prompt_tokens else ""
        return f"{self.verdict} {self.seconds:.1f} s{tokens}"


def run_tests(program: str | Path, tests: list[str], output: Path, settings: dict[str, str]) -> dict[str, Result]:
    """`program` is a name in build/bench, or an absolute path."""
    if not tests:
        return {}
    output.mkdir(parents=True)
    with open(output / "log.txt", "wb") as log:
        subprocess.run(
            [BUILD / "bench" / program, "--gtest_filter=" + ":".join(f"*.{t}" for t in tests)],
            env=os.environ | settings | {"SCREENPROOF_OUTPUT": str(output)},
            stdout=log, stderr=log, check=False,
            timeout=len(tests) * (int(settings["DEADLINE"]) + 300),
        )
    results = {}
    for case in ElementTree.parse(output / "junit.xml").iter("testcase"):
        failed = case.find("failure") is not None
        verdict = "FAIL" if failed else "?" if case.find("error") is not None else "pass"
        if case.find("skipped") is not None:
            continue
        tokens = re.search(r"(\d+) of them in \d+ prompts", "".join(case.itertext()))
        results[case.attrib["name"]] = Result(verdict, float(case.attrib["time"]), int(tokens[1]) if tokens else 0)
    return results


def print_head(tests: list[str]) -> None:
    print(f"| app | {' | '.join(tests)} |\n|{' --- |' * (len(tests) + 1)}")


def print_row(name: str, results: dict[str, Result], tests: list[str]) -> None:
    print(f"| {name} | {' | '.join(str(results.get(test, '')) for test in tests)} |", flush=True)


def summarize(what: str, runs: list[dict[str, Result]], prefix: str = "") -> None:
    results = [run[prefix + test] for run in runs for test in OPERATIONS if prefix + test in run]
    if not results:
        return
    verdicts = [result.verdict for result in results]
    seconds = [result.seconds for result in results]
    print(f"\n{verdicts.count('pass')} of {len(verdicts)} {what} pass, {verdicts.count('FAIL')} fail, "
          f"{verdicts.count('?')} are inconclusive (?); "
          f"median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s")
    if tokens := [result.prompt_tokens for result in results if result.prompt_tokens]:
        print(f"Tokens in prompts: median {statistics.median(tokens):.0f}, most {max(tokens)}")
