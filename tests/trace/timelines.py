#!/usr/bin/env python3
"""Tests SCYTHE_TRACE on the default device. Usage: timelines.py PROGRAM [TEST...]"""

import fcntl
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()


@dataclass
class Slice:
    row: int
    category: str
    name: str
    start: Decimal
    end: Decimal
    arguments: dict[str, object] = field(default_factory=dict)


class TraceTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(suffix=" Café"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.path = self.folder / "trace.json"
        self.row_names: dict[int, str] = {}

    def play(self, scene: str, path: object, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [b"back\\slash \xe9\xed\xa0\x80", scene],
            executable=PROGRAM,
            cwd=self.folder,
            env=os.environ | {"SCYTHE_TRACE": str(path)},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def read(self) -> list[Slice]:
        """Holds the file to the Trace Event Format, in which the slices of a row must nest."""
        slices: list[Slice] = []
        begun: dict[int, list[Slice]] = defaultdict(list)
        for event in json.loads(self.path.read_text("utf-8"), parse_float=Decimal):
            self.assertIsInstance(event["pid"], int)
            row, phase = event["tid"], event["ph"]
            if phase == "M":
                self.assertIn(event["name"], ("process_name", "thread_name"))
                self.row_names[row] = event["args"]["name"]
            elif phase == "E":
                begun[row].pop().end = event["ts"]
            else:
                slices.append(Slice(row, event["cat"], event["name"], event["ts"], event["ts"]))
                if phase == "B":
                    begun[row].append(slices[-1])
                else:
                    self.assertEqual(phase, "X")
                    self.assertGreaterEqual(event["dur"], 0)
                    slices[-1].end += event["dur"]
                    slices[-1].arguments = event["args"]
        commands = sorted((each for each in slices if each.arguments), key=lambda each: each.row)
        for earlier, later in itertools.pairwise(commands):
            self.assertTrue(earlier.row != later.row or earlier.end <= later.start)
        return slices

    def kernels(self) -> list[Slice]:
        return [each for each in self.read() if each.category == "kernel"]


class Timeline(TraceTest):
    def test_shows_each_kind_of_command(self) -> None:
        self.play("commands", self.path)
        slices = self.read()
        fill, slow, copy, odd, *replayed = (each for each in slices if each.arguments)
        timed = {"clock": "device"}
        self.assertEqual((fill.name, fill.arguments), ("fill", {"bytes": 1024} | timed))
        self.assertEqual((copy.name, copy.arguments), ("copy", {"bytes": 100} | timed))
        self.assertEqual(slow.name, "slow")
        self.assertEqual(slow.arguments, {"global": "2 x 128", "local": "1 x 32"} | timed)
        self.assertIn('a "b" \t café.cpp:2', odd.name)
        self.assertEqual([each.name for each in replayed], ["quick", "quick"])
        self.assertRegex(self.row_names[slow.row], r"^queue 1: \w")

        (task,) = (each for each in slices if each.name == "host task")
        self.assertGreaterEqual(task.end - task.start, 20_000)
        waits = [each for each in slices if each.category == "wait" and each.row != task.row]
        self.assertEqual({each.name for each in waits}, {"wait for a device", "wait for the host"})
        self.assertTrue(any(each.start < task.end <= each.end for each in waits))

    def test_has_the_times_of_the_device_and_not_of_submission_or_waiting(self) -> None:
        start, end = (Decimal(n) / 1000 for n in self.play("profiled", self.path).stdout.split())
        first, second = self.kernels()
        self.assertLessEqual(first.end, start)
        self.assertLessEqual(start, second.start)
        self.assertLessEqual(second.end, end)
        # No device makes 100,000 dependent steps in 50 microseconds.
        self.assertGreater(second.end - second.start, 50)

    def test_loses_nothing_from_many_threads(self) -> None:
        self.play("threads", self.path)
        counts = Counter(each.row for each in self.kernels())
        self.assertEqual(sorted(counts.values()), [250] * 8 + [400])
        self.assertGreater(len({each.row for each in self.read() if each.category == "wait"}), 8)

    def test_is_complete_after_exit_with_work_in_flight(self) -> None:
        self.play("exit", self.path)
        self.assertEqual([each.arguments["clock"] for each in self.kernels()], ["device"] * 6)


class File(TraceTest):
    def assert_refused(self, path: object, reason: str) -> None:
        message = self.play("commands", path, status=1).stderr
        self.assertIn(f"SCYTHE_TRACE names '{path}', which cannot be written: {reason}", message)

    def test_refuses_what_it_cannot_write(self) -> None:
        self.assert_refused("lost/trace.json", "No such file or directory")
        self.assert_refused(self.folder, "Is a directory")
        self.assert_refused("/dev/full", "No space left on device")

    def test_leaves_the_file_of_another_process(self) -> None:
        self.path.write_text("theirs")
        with self.path.open() as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.assert_refused(self.path, "another process is writing it; put %p in the name")
        self.assertEqual(self.path.read_text(), "theirs")

    def test_puts_the_process_in_the_name(self) -> None:
        self.play("forks", " Rank-%p.json\r\n")
        (self.path,) = self.folder.iterdir()
        self.assertEqual(self.path.name, f"Rank-{json.loads(self.path.read_text())[0]['pid']}.json")
        self.assertEqual(len(self.kernels()), 1)

    def test_replaces_a_longer_file_and_survives_a_kill(self) -> None:
        self.path.write_text("x" * 100_000)
        self.play("killed", self.path, status=-9)
        self.assertEqual(len(self.kernels()), 1)

    def test_marks_what_exit_could_not_wait_for(self) -> None:
        self.play("endless", self.path)
        arguments = [each.arguments for each in self.kernels()]
        self.assertEqual(arguments, [{"unfinished": True, "clock": "host"}] * 2)

    def test_ends_whole_when_the_disk_fills(self) -> None:
        self.assertEqual(self.play("full", self.path).stderr.count("the trace ends early"), 1)
        self.assertIn(len(self.kernels()), range(1, 50))

    def test_escapes_what_is_not_utf8(self) -> None:
        self.play("forks", self.path)
        self.read()
        self.assertIn("back\\slash " + 4 * "\ufffd", self.row_names.values())

    def test_is_off_when_empty(self) -> None:
        self.play("commands", "")
        self.assertEqual(list(self.folder.iterdir()), [])


unittest.main()
