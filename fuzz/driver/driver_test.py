"""The parts of the driver that need no fuzzing program. fuzz/canary tests the whole."""

import argparse
import tempfile
import unittest
from pathlib import Path

import coverage
from findings import name_for
from folders import Work
from logs import Cause, Coverage, Progress, cause_in, progress_in
from options import CannotRun, duration, shard
from program import Target, printable
from schedule import Track, next_track, select, turn_seconds
from summary import code


def target(name):
    return Target(name, "", 4096, True, False)


class Options(unittest.TestCase):
    def test_durations(self):
        for text, seconds in {"90": 90, "8h": 28800, "1h30m": 5400, "1.5m": 90}.items():
            self.assertEqual(duration(text), seconds)
        for text in ["", "h", "1h30", "-1s", "0s", "10ms"]:
            self.assertRaises(argparse.ArgumentTypeError, duration, text)

    def test_shards_count_from_one(self):
        self.assertEqual(shard("4/4"), (4, 4))
        for text in ["0/4", "5/4", "1", "1/0"]:
            self.assertRaises(argparse.ArgumentTypeError, shard, text)


class Schedule(unittest.TestCase):
    def test_shards_split_the_targets_and_a_new_one_moves_no_other(self):
        targets = [target(f"t{i}") for i in range(40)]
        shards = [select(targets, [], (i, 4)) for i in range(1, 5)]
        self.assertCountEqual([one for part in shards for one in part], targets)
        self.assertEqual(select([target("a"), *targets], ["t*"], (2, 4)), shards[1])

    def test_a_misspelled_target_gets_a_hint(self):
        with self.assertRaisesRegex(CannotRun, "did you mean 'waypoints'"):
            select([target("waypoints")], ["waypoint"], (1, 1))

    def test_time_goes_mostly_to_the_target_that_finds_and_none_starves(self):
        finding, spent = tracks = [Track(target("finding")), Track(target("spent"))]
        for _ in range(90):
            track = next_track(tracks)
            before = track.now or Coverage(1, 1)
            after = Coverage(before.edges + (track is finding), before.features)
            track.record(Progress(1, before, after, 0), 10)
        self.assertEqual((finding.turns, spent.turns), (80, 10))

    def test_a_turn_outlasts_loading_but_not_the_campaign(self):
        track = Track(target("slow"), load_seconds=30)
        self.assertEqual(turn_seconds(track, share=40, left=1000), 120)
        self.assertEqual(turn_seconds(track, share=40, left=7), 7)


class Logs(unittest.TestCase):
    def test_a_failed_jobs_own_lines_do_not_count_as_progress(self):
        log = (
            "#100: cov: 10 ft: 20 corp: 3 exec/s: 0 oom/timeout/crash: 0/0/0 time: 4s\n"
            "#300: cov: 12 ft: 25 corp: 5 exec/s: 0 oom/timeout/crash: 0/0/0 time: 9s\n"
            "#7\tNEW    cov: 4 ft: 5 corp: 2/9b\n"
        )
        expected = Progress(300, Coverage(10, 20), Coverage(12, 25), 4)
        self.assertEqual(progress_in(log), expected)

    def test_a_cause_skips_the_runtime_and_ignores_lines_and_addresses(self):
        log = (
            "span:280: operator[]: Assertion '__idx < size()' failed.\n"
            "==1== ERROR: libFuzzer: deadly signal\n"
            "    #0 0x55 in __sanitizer_print_stack_trace (/p+0x1)\n"
            "    #1 0x56 in operator[] /usr/bin/../include/c++/12/span:280:2\n"
            "    #2 0x57 in int a::(anonymous namespace)::get<b<c>>(int) ../a.h:4:2\n"
            "    #3 0x58 in a::Map::at(a::Cell) const /src/map.cpp:9:1\n"
        )
        expected = Cause("crash", "assertion in get (a.h) from at (map.cpp)")
        self.assertEqual(cause_in(log, "map"), expected)
        self.assertIsNone(cause_in("Executed input in 1 ms", "map"))

    def test_text_from_a_subject_stays_text(self):
        self.assertEqual(printable(b"\x1b[2J\xff\n"), "\\x1b[2J\\xff\n")
        self.assertEqual(code("a``<b>\n# c"), "``` a``<b> # c ```")
        self.assertRegex(name_for("../../x/y in f (a.h)", b""), r"^x-y-in-f\.\w{8}$")


class Folders(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)

    def test_a_folder_with_another_use_is_refused(self):
        (self.root / "report").mkdir()
        self.assertRaises(CannotRun, Work, self.root, False)
        self.assertTrue((self.root / "report").exists())

    def test_inputs_of_a_job_that_was_killed_are_rescued(self):
        Work(self.root, False).close()
        job = self.root / "scratch/jobs/map/libFuzzerTemp.dir/C3"
        job.mkdir(parents=True)
        (job / "abc").write_text("input")
        Work(self.root, False).close()
        self.assertEqual((self.root / "corpus/map/abc").read_text(), "input")


class CoverageReport(unittest.TestCase):
    def test_instances_of_a_template_add_up_and_constants_do_not_count(self):
        branches = [[3, 5, 3, 9, 2, 0], [3, 5, 3, 9, 0, 1], [4, 1, 4, 2, 7, 0]]
        self.assertEqual(
            coverage.branch_ways([*branches, [5, 1, 5, 4, 0, 0]], ignored={(5, 1)}),
            {
                (3, 5, 3, 9, "true"): 2,
                (3, 5, 3, 9, "false"): 1,
                (4, 1, 4, 2, "true"): 7,
                (4, 1, 4, 2, "false"): 0,
            },
        )

    def test_the_bar_is_every_line_and_98_percent_of_branches(self):
        def passes(line_hits, ways_taken):
            ways = {(1, 1, 1, i, "true"): int(i < ways_taken) for i in range(100)}
            return coverage.is_enough([coverage.File(Path("a"), {1: line_hits}, ways)])

        self.assertTrue(passes(1, 98))
        self.assertFalse(passes(1, 97))
        self.assertFalse(passes(0, 100))
        self.assertFalse(coverage.is_enough([]))
