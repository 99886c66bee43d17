"""The manual's nginx block, with TLS. Its name leads to loopback, and only in this browser."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

import canfield as cf
from support import ROOT
from support.browsers import Visitor, launch

pytestmark = pytest.mark.slow

NAME = "cards.example.org"
AROUND_THE_BLOCK = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    %s
}
"""


@pytest.fixture
def proxy_port(serve, tmp_path, give_up):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        give_up("this test needs nginx and openssl on the PATH")
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    certify += f" -subj /CN={NAME} -keyout cards.key -out cards.pem"
    subprocess.run(["openssl", *certify.split()], cwd=tmp_path, check=True, capture_output=True)

    table = serve(origin=f"https://{NAME}")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    manual = (ROOT / "docs/guide/play.md").read_text(encoding="utf-8")
    [block] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    for documented, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl": str(tmp_path),
        "http://127.0.0.1:8052": table.url,
    }.items():
        assert documented in block
        block = block.replace(documented, ours)
    (tmp_path / "nginx.conf").write_text(AROUND_THE_BLOCK % block)

    command = ["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        while not (tmp_path / "nginx.pid").exists():  # which it writes once it listens
            assert nginx.poll() is None
            time.sleep(0.02)
        yield port
        nginx.terminate()


def test_a_player_signs_up_and_plays_through_it(browser, proxy_port):
    flags = "--no-proxy-server", f"--host-resolver-rules=MAP * 127.0.0.1:{proxy_port}"
    with closing(launch(browser.browser_type, *flags)) as chromium:
        page = chromium.new_page(ignore_https_errors=True, reduced_motion="reduce")
        visitor = Visitor(page, f"https://{NAME}", "desktop")
        visitor.open("/deal/1")
        visitor.enter("Sign up", "Remote")
        visitor.play([cf.Move("draw")])
        visitor.open("/")
        visitor.expect_moves(1)
        visitor.press("Share")
        link = page.get_by_label("Link to the same cards")
        expect(link).to_have_value(f"https://{NAME}/deal/1?rules=canfield&draw=3")
        [cookie] = page.context.cookies()
        assert (cookie["name"], cookie["secure"]) == ("__Host-canfield", True)
