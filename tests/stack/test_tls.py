"""The site behind deploy/nginx.conf."""

import json
import shutil
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from websockets.sync.client import connect

from deploy.cluster import unused_port
from tests.servers import ROOT, Site, eventually

pytestmark = pytest.mark.stack

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("tls"), unused_port()
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *names, *files], cwd=folder, check=True)
    with Site(folder, PUBLIC_URL=f"https://127.0.0.1:{port}") as site:
        ours = (ROOT / "deploy" / "nginx.conf").read_text().replace("/etc/ssl/veranda", str(folder))
        ours = ours.replace(":8000", f":{site.port}").replace("listen 443", f"listen 127.0.0.1:{port}")
        scratch = "".join(f"{kind}_temp_path {folder};" for kind in TEMPORARY)
        whole = f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {scratch}\n{ours} }}"
        (folder / "nginx.conf").write_text(whole)
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            yield site, ssl.create_default_context(cafile=folder / "fullchain.pem")
            nginx.terminate()


def test_the_deployment_checks_are_clean(proxied):
    site, _trust = proxied
    assert "no issues" in site.manage("check", "--deploy", "--fail-level", "WARNING")


def test_a_guest_signs_in_and_plays_through_the_proxy(proxied):
    site, trust = proxied
    public = site.env["PUBLIC_URL"]
    browser = httpx.Client(base_url=public, verify=trust, trust_env=False, headers={"Origin": public}, timeout=30)

    def home_page():
        with suppress(httpx.ConnectError):
            return browser.get("/")

    headers = eventually(home_page).headers
    assert "max-age=31536000" in headers["Strict-Transport-Security"]
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    entered = browser.post(
        "/accounts/guest/", data={"name": "Gran", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    )
    assert all("Secure" in cookie for cookie in entered.headers.get_list("Set-Cookie"))
    browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
    code = browser.post("/api/v1/tables", json={"game": "luddo", "seats": 2, "kind": "private"}).json()["code"]
    assert browser.get(f"/api/v1/tables/{code}/invitation").json()["url"].startswith(f"{public}/")
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    address = f"{public.replace('https', 'wss')}/ws/v1/tables/{code}"
    with connect(address, ssl=trust, origin=public, additional_headers=cookie, proxy=None) as socket:
        assert json.loads(socket.recv(30))["you"] == 0
    assert httpx.get(site.url, trust_env=False).headers["Location"].startswith("https://")
