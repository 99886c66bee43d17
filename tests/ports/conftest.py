import json
import shutil
import subprocess

import pytest
from filelock import FileLock

from support import ROOT


@pytest.fixture(scope="session")
def make(give_up):
    """Makes a target, which takes no time unless it is out of date."""

    def made(*arguments, needs):
        if missing := [program for program in needs.split() if not shutil.which(program)]:
            give_up(f"this needs {' and '.join(missing)} on the PATH")
        (ROOT / "build").mkdir(exist_ok=True)
        with FileLock(ROOT / "build/make.lock"):
            subprocess.run(["make", "--silent", *arguments], cwd=ROOT, check=True)

    return made


@pytest.fixture(scope="session")
def tarball(make):
    make("js", needs="make em++ node npm")
    (packed,) = (ROOT / "build/js").glob("*.tgz")
    return packed


@pytest.fixture(scope="session")
def project(tarball, tmp_path_factory):
    """A folder outside the checkout, with the package installed and the tests' scripts."""
    folder = shutil.copytree(ROOT / "tests/js", tmp_path_factory.mktemp("site") / "project")
    (folder / "package.json").write_text('{"type": "module"}')
    install = "npm", "install", "--offline", "--no-audit", "--no-fund", tarball
    subprocess.run(install, cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="session")
def ask(project):
    """Makes each call, which is a name and its arguments. An error comes as its code and text."""

    def answers(calls, module="canfield"):
        given = json.dumps(list(calls), default=lambda value: value.to_dict())
        command = "node", "answer.js", module
        return json.loads(subprocess.check_output(command, cwd=project, input=given.encode()))

    return answers
