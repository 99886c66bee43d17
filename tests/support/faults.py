"""A copy of the core with faults planted in it, any one of which can be switched on."""

import ctypes
import shutil
import subprocess

from support import ROOT


def c_arguments(rules):
    fields = rules.draw, rules.passes or 0, rules.runs, rules.take_back
    fields += rules.base_cards, rules.spaces
    return [field.encode() if isinstance(field, str) else field for field in fields]


class FaultyCore:
    """Each fault is a piece of one of the headers, and what takes its place.

    In that, FAULT says whether the fault is on. They are numbered from 1.
    """

    def __init__(self, folder, compiler, program, headers, faults):
        source = shutil.copytree(ROOT / "src/cpp", folder / "cpp")
        files = [file for pattern in headers for file in source.glob(pattern)]
        text = "\0".join(file.read_text() for file in files)
        for number, (sound, faulty) in enumerate(faults, start=1):
            assert text.count(sound) == 1, sound
            text = text.replace(sound, faulty.replace("FAULT", f"(planted_fault == {number})"))
        for file, planted in zip(files, text.split("\0"), strict=True):
            file.write_text(planted)

        (switch := folder / "switch.h").write_text("[[gnu::weak]] int planted_fault;")
        flags = ["-std=c++20", "-O1", "-shared", "-fPIC", "-fvisibility-inlines-hidden"]
        flags += ["-I", source, "-include", switch, "-o", folder / "faulty.so"]
        parts = [ROOT / "tests/native" / program, source / "rules/row.cpp"]
        subprocess.run([*compiler, *flags, *parts, *source.glob("support/*.cpp")], check=True)
        self.library = ctypes.CDLL(str(folder / "faulty.so"))

    def switch_to(self, number):
        """With 0, the core is sound."""
        ctypes.c_int.in_dll(self.library, "planted_fault").value = number
