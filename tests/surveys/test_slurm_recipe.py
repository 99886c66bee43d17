"""The guide's recipe, with this machine's loopback address for the cluster."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT

# It stands in for the survey, and looks at the cluster before it runs that.
INSPECTOR = """
import asyncio, json, os, ssl, sys
import distributed
from distributed.comm import connect

async def admits_a_stranger(address):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        await (await connect(address, timeout=1, ssl_context=context)).close()
    except OSError:
        return False
    return True

with distributed.Client(scheduler_file=sys.argv[-1]) as client:
    client.wait_for_workers(1)
    ((worker, about),) = client.scheduler_info()["workers"].items()
    addresses = [client.scheduler.address, worker, about["nanny"]]
found = {each: asyncio.run(admits_a_stranger(each)) for each in addresses}
with open("found.json", "w") as file:
    json.dump([found, os.stat(os.path.dirname(sys.argv[-1])).st_mode & 0o777], file)
os.execv(sys.executable, [sys.executable, "-m", "canfield", *sys.argv[1:]])
"""


@pytest.mark.slow
@pytest.mark.linux
@pytest.mark.skipif(not shutil.which("openssl"), reason="it needs openssl")
def test_it_admits_no_stranger_and_leaves_nothing_behind(tmp_path_factory):
    guide = (ROOT / "docs/guide/surveys.md").read_text(encoding="utf-8")
    (recipe,) = re.findall(r"```sh\n(#!/bin/bash\n#SBATCH.*?)```", guide, re.DOTALL)
    programs = tmp_path_factory.mktemp("programs")
    for name, text in {
        "srun": '#!/bin/sh\nexec "$@"',
        "hostname": "#!/bin/sh\necho 127.0.0.1",
        "canfield": f"#!{sys.executable}{INSPECTOR}",
    }.items():
        (programs / name).write_text(text)
        (programs / name).chmod(0o755)
    path = os.pathsep.join([str(programs), str(Path(sys.executable).parent), os.environ["PATH"]])
    ended = subprocess.run(  # which returns only when nothing holds its output
        ["bash", "-c", recipe.replace("0:100000000", "0:500")],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert (ended.returncode, ended.stdout[:9]) == (0, "500 deals"), ended.stderr
    found, mode = json.loads(Path("found.json").read_text())
    assert [(address[:6], admits) for address, admits in found.items()] == [("tls://", False)] * 3
    assert (mode, sorted(os.listdir())) == (0o700, ["found.json", "study"])
