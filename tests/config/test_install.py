"""A wheel holds the whole site, and works outside the checkout."""

import re
import subprocess
import sys

import httpx

from tests.servers import ROOT, Site


class InstalledSite(Site):
    def command(self):
        return [sys.executable, str(self.folder / "installed" / "bin" / "veranda"), "serve", "--port", str(self.port)]


def test_veranda_serve_works_from_a_wheel(tmp_path):
    installed = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", str(installed), str(ROOT)]
    subprocess.run(pip, check=True, capture_output=True)
    (installed / "config" / "templates" / "lobby" / "join.html").write_text("from the wheel")
    with InstalledSite(tmp_path, PYTHONPATH=str(installed)) as site, httpx.Client(base_url=site.url) as http:
        assert http.get("/join").text == "from the wheel"
        assets = re.findall(r'"(/static/[^"]+)"', http.get("/").text + http.get("/admin/login/").text)
        assert len(assets) > 8
        assert {http.get(asset).status_code for asset in assets} == {200}
        assert "veranda createsuperuser" in site.log.read_text()
    assert list(installed.glob("games/bots/hard/*.np*"))
