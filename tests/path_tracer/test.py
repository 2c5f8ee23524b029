#!/usr/bin/env python3
"""Tests the path tracer on the default device. Usage: test.py PROGRAM [TEST...]"""

import array
import math
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

PROGRAM = Path(sys.argv.pop(1)).resolve()
ORACLE = {"ONEAPI_DEVICE_SELECTOR": "native_cpu:*", "SCYTHE_CPU_PATH": "reference"}

SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
LAMP = "newmtl lamp\nKd 0 0 0\nKe 0.25 0.5 2\n"


class TracerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(suffix=" café"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.messages = ""

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def run_tracer(self, *arguments: str, **variables: str) -> int:
        result = subprocess.run(
            [PROGRAM, *arguments],
            cwd=self.folder,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            check=False,
        )
        self.messages = result.stderr
        return result.returncode

    def render(self, *arguments: str, **variables: str) -> Sequence[float]:
        """The light in each channel of each pixel, from the bottom row up."""
        status = self.run_tracer(*arguments, "-o", "out.pfm", **variables)
        self.assertEqual(status, 0, self.messages)
        return array.array("f", (self.folder / "out.pfm").read_bytes().split(b"\n", 3)[3])


class Pictures(TracerTest):
    def test_white_things_vanish_in_a_furnace(self) -> None:
        side = 48
        light = self.render("furnace", f"--size={side}x{side}", "--samples=64")[::3]
        for quarter, name in enumerate(["metal", "glass", "textured", "varnished"]):
            pixels = [
                value
                for index, value in enumerate(light)
                if index // side * 2 // side * 2 + index % side * 2 // side == quarter
            ]
            self.assertAlmostEqual(fmean(pixels), 1, delta=0.004, msg=name)
            self.assertLess(max(abs(value - 1) for value in pixels), 0.15, name)

    def test_a_lamp_lights_a_textured_wall_as_theory_says(self) -> None:
        # The square lamp hangs before the middle of the wall, at a distance equal to its half side.
        # It has a slit, through which the camera sees that middle.
        self.write("grey.ppm", "P6 1 1 255\n\x7f\x7f\x7f")
        self.write("room.mtl", LAMP + "newmtl wall\nKd 1 1 1\nmap_Kd grey.ppm\n")
        self.write(
            "room.obj",
            f"mtllib room.mtl\n{SQUARE}usemtl wall\nf 1 2 3 4\nusemtl lamp\n"
            "v -1 -1 1\nv 1 -1 1\nv 1 -0.1 1\nv -1 -0.1 1\nf -4 -3 -2 -1\n"
            "v -1 0.1 1\nv 1 0.1 1\nv 1 1 1\nv -1 1 1\nf -4 -3 -2 -1\n",
        )

        def form_factor(x: float, y: float) -> float:
            a, b = math.hypot(1, x), math.hypot(1, y)
            return 2 / math.pi * (x / a * math.atan(y / a) + y / b * math.atan(x / b))

        middle = 3 * (10 * 21 + 10) + 2
        blue = self.render("room.obj", "--size=21x21", "--samples=256")[middle]
        expected = 2 * (127 / 255) ** 2.2 * (form_factor(1, 1) - form_factor(1, 0.1))
        self.assertAlmostEqual(blue / expected, 1, delta=0.03)

    def test_the_showcase_agrees_with_the_reference_path_within_noise(self) -> None:
        def showcase(seed: int, **variables: str) -> list[float]:
            light = self.render("--size=96x54", "--samples=24", f"--seed={seed}", **variables)
            return [value / (1 + value) for value in light]

        ours, ours_again, oracle = showcase(1), showcase(2), showcase(3, **ORACLE)
        noise = math.dist(ours, ours_again)
        distance = math.dist(ours, oracle)
        print(f"noise {noise:.3f}, distance {distance:.3f}, means {fmean(ours)} {fmean(oracle)}")
        self.assertGreater(noise, 0)
        self.assertLess(distance, 1.15 * noise)
        self.assertAlmostEqual(fmean(ours) / fmean(oracle), 1, delta=0.005)


class Input(TracerTest):
    def assert_shows_the_lamp(self, name: str) -> None:
        self.assertEqual(list(self.render(name, "--size", "3X3")[12:15]), [0.25, 0.5, 2])

    def assert_refused(self, words: str, *arguments: str) -> None:
        self.assertIn(self.run_tracer(*arguments), (1, 2))
        self.assertIn(words, self.messages)
        self.assertFalse((self.folder / "picture.png").exists())

    def test_files_as_people_save_them(self) -> None:
        model = f"mtllib sub\\été 1.mtl\n{SQUARE}\tusemtl my lamp \nf 1 2 \\\n3 4 # a quad\n"
        for start, ending in [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")]:
            with self.subTest(ending=ending):
                materials = LAMP.replace("lamp", "my lamp")
                self.write("sub/été 1.mtl", start + materials.replace("\n", ending))
                self.write("modèle 1.OBJ", start + model.replace("\n", ending))
                self.assert_shows_the_lamp("modèle 1.OBJ")
                self.assertNotIn("warning", self.messages)

    def test_what_is_missing_or_flat_gets_a_warning(self) -> None:
        self.write("a.mtl", LAMP + "map_Kd lost.png\n")
        self.write(
            "a.obj",
            f"mtllib a.mtl b.mtl\n{SQUARE}usemtl gone\nf 1 1 2\nf 1 2\nusemtl lamp\nf 1 2 3 4\n",
        )
        self.assert_shows_the_lamp("a.obj")
        for words in ["lost.png", "b.mtl", "'gone'", "no area: 1"]:
            self.assertIn(words, self.messages)

    def test_a_lone_triangle_is_put_on_the_stage(self) -> None:
        self.write("a.obj", SQUARE + "f 1 2 3\n")
        self.assertEqual(self.run_tracer("a.obj", "--size=8x6", "--samples=1"), 0, self.messages)
        self.assertEqual((self.folder / "picture.png").read_bytes()[1:4], b"PNG")

    def test_bad_files_are_refused(self) -> None:
        self.assert_refused("'lost.obj': No such file", "lost.obj")
        self.assert_refused("directory", ".")
        for text, words in [
            ("", "no face"),
            (SQUARE + "f 1 1 1\n", "no face"),
            (SQUARE + "f 1 2 5\n", "a.obj:5: the corner '5'"),
            (SQUARE + "f 1//1 2//1 3//1\n", "a.obj:5: the corner '1//1'"),
            ("v 1,5 0 0\n", "a.obj:1: '1,5' is not a number"),
            ("v nan 0 0\n", "'nan' is not a number"),
            ("v\0 \0", "UTF-16"),
        ]:
            with self.subTest(text=text):
                self.write("a.obj", text)
                self.assert_refused(words, "a.obj")

    def test_bad_flags_are_refused(self) -> None:
        self.assert_refused("no option '--fast'", "--fast")
        self.assert_refused("--samples needs a value", "--samples")
        self.assert_refused("from 1 to", "--samples", "0")
        self.assert_refused("like 1280x720", "--size=big")
        self.assert_refused("the height", "--size=8x99999999999")
        self.assert_refused("no device 'abacus'", "--device", "abacus")
        self.assert_refused("must end in", "-o", "picture.gif")
        self.assert_refused("cannot write 'lost/a.png'", "-o", "lost/a.png")


unittest.main()
