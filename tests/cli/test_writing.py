"""A file is written whole or not at all, and never over something else."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import canfield as cf
from canfield._saving import locked
from support.commands import run

pytestmark = pytest.mark.usefixtures("in_empty_folder")

WRITERS = {
    "page.html": "solve 1 --html",
    "lost.json": "solve 5 --rules demon --certificate",
    "plot.png": "report store --plot",
    "plot.svg": "report store --plot",
    "plot.pdf": "report store --plot",
}


@pytest.fixture(params=WRITERS)
def name(request):
    if request.param.startswith("plot"):
        cf.survey(range(20), out="store")
    return request.param


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def in_a_process(line, **options):
    command = [sys.executable, "-m", "canfield", *line.split()]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False, **options)


@pytest.mark.slow
@pytest.mark.unix
def test_only_a_file_of_the_same_kind_is_replaced(name):
    for other in (
        b"<html><title>My notes</title>",
        b'{"states": ["Ohio"]}',
        b"\x89PNG by Matplotlib",
    ):
        Path(name).write_bytes(other)
        assert "would overwrite it" in run(f"{WRITERS[name]} {name}", status=2)
        assert files() == {name: other}
    Path(name).write_bytes(b"")
    Path(name).chmod(0o640)
    os.symlink(name, link := f"link-{name}")
    for each in name, link:
        run(f"{WRITERS[name]} {each}")
    assert (Path(link).is_symlink(), Path(name).stat().st_mode & 0o777) == (True, 0o640)
    assert len(files()[name]) > 500


@pytest.mark.parametrize("name", [*WRITERS][:3], indirect=True)
@pytest.mark.slow
@pytest.mark.unix
def test_a_full_disk_leaves_the_old_file(name):
    import resource

    run(f"{WRITERS[name]} {name}")
    before = files()
    ended = in_a_process(
        f"{WRITERS[name]} {name}",
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400)),
    )
    assert (ended.returncode, files()) == (2, before)
    assert f"{name}: can't write the" in ended.stderr


@pytest.mark.unix
def test_an_input_is_kept_however_it_is_named():
    run("solve 36 --certificate lost.json")  # which serves as a position too
    os.link("lost.json", "hard")
    os.symlink("lost.json", "soft")
    before = files()
    for option in "--html", "--certificate":
        for other in "lost.json", "hard", "soft", Path("lost.json").absolute():
            assert "is in use" in run(f"solve lost.json {option} {other}", status=2)
    with open("lost.json") as stream:
        assert "is in use" in in_a_process("solve - --certificate hard", stdin=stream).stderr
    assert files() == before


def test_two_outputs_cannot_share_a_name():
    command = "solve 36 --best-score --html both --certificate both"
    assert "is not a certificate" in in_a_process(command, stdout=subprocess.DEVNULL).stderr
    assert files()["both"].startswith(b"<!doctype html>")


@pytest.mark.unix
def test_a_page_may_go_down_a_pipe():
    assert (
        "<!doctype html>"
        in in_a_process("solve 1 --html /dev/stdout", stdout=subprocess.PIPE).stdout
    )


@pytest.mark.unix
def test_one_writer_at_a_time_where_the_file_system_has_no_locks(monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))

    cf.survey(range(5), out="store")  # which leaves the file that is usually locked
    monkeypatch.setattr("fcntl.flock", flock)
    with locked(Path("store/.lock"), "taken"), locked(Path(".deals.tmp"), "taken"):
        assert "another survey is writing" in run("survey 0:9 --out store", status=2)
        assert "another command is writing" in run("library --count 2 --out deals", status=2)
    code = "import filelock, os\n"
    code += "held = filelock.SoftFileLock('store/.lock-held'); held.acquire(); os._exit(0)"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert Path("store/.lock-held").exists()
    assert "4 solved now" in run("survey 0:9 --out store")
    run("library --count 2 --out deals")
    assert list(files()) == ["deals"]
