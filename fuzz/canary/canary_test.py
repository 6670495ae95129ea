"""The whole chain, on faults that were planted: found, minimized, kept, red on replay."""

import json
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/fuzz/bin/plumbline_canary"


def replay(*words):
    command = [f"{PROGRAM}_replay", "--replay", "--timeout=2", *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Canary(unittest.TestCase):
    def setUp(self):
        # libFuzzer does not quote paths, so this one would break a careless driver.
        folder = tempfile.TemporaryDirectory(prefix="it's a canary ")
        self.addCleanup(folder.cleanup)
        self.corpus = Path(folder.name, "corpus")
        self.work = Path(folder.name, "work")
        self.corpus.mkdir()

    def start(self, *words):
        places = ["--program", PROGRAM, "--corpus", self.corpus, "--work", self.work]
        process = subprocess.Popen(
            [ROOT / "fuzz/campaign", *places, "--jobs=2", "--timeout=2", *words],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.addCleanup(process.terminate)
        return process

    def finish(self, process, status, work=""):
        output, _ = process.communicate(timeout=400)
        self.assertEqual(process.returncode, status, output)
        return json.loads((self.work / work / "report/summary.json").read_text())

    def findings(self, *targets):
        # It ends as soon as every target has stopped.
        summary = self.finish(self.start("--time=150s", *targets), 1)
        found = {" ".join(one["targets"]): one for one in summary["findings"]}
        self.assertEqual(len(found), len(summary["findings"]), summary["findings"])
        for finding in found.values():
            saved = Path(finding["saved"])
            self.assertTrue(finding["repeats"] and saved.is_relative_to(self.corpus))
            self.assertTrue(Path(finding["log"]).read_text())
            for form in ("txt", "md"):
                text = (self.work / f"report/summary.{form}").read_text()
                self.assertIn(finding["cause"], text)
        return found

    def assert_red(self, saved, *words):
        result = replay(*words)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn(f"FAILED: {saved}", result.stderr)

    def inputs_in_flight(self):
        """Waits for a job of fork mode to hold inputs that the corpus lacks."""
        for _ in range(3000):
            try:
                names = {p.name for p in self.work.glob("scratch/jobs/*/*/C[0-9]*/*")}
            except FileNotFoundError:
                continue
            if len(names) > 5:
                return names
            time.sleep(0.02)
        return self.fail("no job found anything")

    def test_raw_inputs(self):
        found = self.findings("crash", "same-crash", "hang", "wrong", "memory", "waste")
        expected = {
            "crash same-crash": ("crash", "heap-buffer-overflow in overflow_the_heap"),
            "hang": ("timeout", "timeout"),
            "wrong": ("property", "the canary answered wrongly"),
            "memory": ("memory", "memory limit"),
            "waste": ("property", "memory out of proportion"),
        }
        self.assertEqual(found.keys(), expected.keys())
        for targets, (kind, cause) in expected.items():
            with self.subTest(targets):
                saved = Path(found[targets]["saved"])
                self.assertEqual(found[targets]["kind"], kind)
                self.assertEqual(saved.read_bytes(), b"!?")
                self.assertIn(cause, saved.with_suffix(".txt").read_text())
                # Only libFuzzer has a limit on memory.
                if kind != "memory":
                    self.assert_red(saved, f"--target={saved.parent.name}", saved)
        self.assertEqual(replay(f"--corpus={self.corpus}").returncode, 1)

        # Until it is mended, the kept input fails the next campaign, and is not kept twice.
        again = self.finish(self.start("--time=2s", "wrong"), 1)
        self.assertEqual(again["findings"][0]["saved"], found["wrong"]["saved"])
        self.assertEqual(len(list(self.corpus.glob("findings/wrong/*.bin"))), 1)

    def test_checks_leave_concrete_cases(self):
        found = self.findings("--stop-at-first", "check-*")
        kinds = {"contains": "crash", "center": "timeout", "intersects": "property"}
        for operation, kind in kinds.items():
            with self.subTest(operation):
                finding = found[f"check-rect-{operation}"]
                saved = Path(finding["saved"])
                self.assertEqual(finding["kind"], kind)
                self.assertEqual(saved.parent, self.corpus / "regressions")
                self.assertIn('"w":77', saved.read_text())
                self.assert_red(saved, saved)
        shrunk = Path(found["check-rect-intersects"]["saved"]).read_text()
        self.assertIn('{"x":0,"y":0,"w":77,"h":1}', shrunk)

    def test_a_sound_target_ends_clean_and_its_corpus_carries_over(self):
        first = self.finish(self.start("--time=3s", "sound"), 0)
        self.assertGreater(first["runs"], 1000)
        self.assertGreater(first["new_edges"], 0)
        self.assertTrue(0 < first["fuzzing_cpu_seconds"] <= first["cpu_seconds"])
        self.assertLess(first["fuzzing_cpu_seconds"], 3 * first["seconds"])
        second = self.finish(self.start("--time=2s", "sound"), 0)
        self.assertLess(second["new_edges"], first["new_edges"])
        self.assertEqual(list(self.corpus.iterdir()), [])

    def test_smoke_reports_a_finding_and_changes_no_corpus(self):
        summary = self.finish(self.start("--smoke", "wrong", "sound"), 1, "smoke")
        self.assertEqual(Path(summary["findings"][0]["saved"]).read_bytes(), b"!?")
        self.assertEqual(list(self.corpus.iterdir()), [])

    def test_an_interrupt_loses_no_input(self):
        process = self.start("--time=5m", "--jobs=1", "sound")
        names = self.inputs_in_flight()
        process.send_signal(signal.SIGINT)
        self.assertEqual(self.finish(process, 130)["state"], "interrupted")
        # A job replaces an input when it finds a shorter one that does as well.
        kept = list((self.work / "corpus/sound").iterdir())
        self.assertGreaterEqual(len(kept), len(names))

    def test_a_kill_leaves_a_corpus_that_the_next_campaign_uses(self):
        process = self.start("--time=8s", "--jobs=1", "sound")
        self.inputs_in_flight()
        process.kill()
        process.communicate()
        (self.work / "pending/wrong").mkdir()
        (self.work / "pending/wrong/crash-left-behind").write_bytes(b"!?left")
        summary = self.finish(self.start("--time=2s", "sound", "wrong"), 1)
        self.assertEqual(summary["findings"][0]["minimized_bytes"], 2)
        self.assertEqual(summary["targets"][0]["new_edges"], 0)


if __name__ == "__main__":
    unittest.main()
