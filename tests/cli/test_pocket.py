import pytest

from tests.browser.static_host import StaticHost
from tests.servers import turtleking
from turtleking.pocket import npm
from turtleking.pocket.build import PYODIDE


def test_a_folder_of_someone_elses_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    run = turtleking("pocket", tmp_path)
    assert (run.returncode, "did not write" in run.stderr) == (1, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_its_own_folder_is_rewritten_from_the_cache_but_additions_stay(tmp_path, pocket_site):
    assert turtleking("pocket", tmp_path).returncode == 0
    (tmp_path / "release-000000000000").mkdir()
    (tmp_path / "CNAME").write_text("turtle.test")
    assert turtleking("pocket", tmp_path, npm_config_registry="nowhere").returncode == 0
    names = {file.name for file in pocket_site.iterdir()}
    assert {file.name for file in tmp_path.iterdir()} == names | {"CNAME"}


@pytest.mark.parametrize(("altered", "cause"), [(True, "pinned hash"), (False, "404")])
def test_a_failed_or_altered_download_is_a_clear_error(tmp_path, altered, cause):
    if altered:
        (tmp_path / "pyodide/-").mkdir(parents=True)
        (tmp_path / f"pyodide/-/pyodide-{PYODIDE.version}.tgz").write_text("something else")
    with StaticHost(tmp_path) as registry:
        settings = {
            "npm_config_registry": registry.url,
            "TURTLEKING_CACHE": str(tmp_path / "cache"),
        }
        run = turtleking("pocket", tmp_path / "site", **settings, NPM_CONFIG_REGISTRY=registry.url)
    assert (run.returncode, run.stderr.count("\n"), cause in run.stderr) == (1, 1, True)
    assert not (tmp_path / "site").exists()


def test_the_registry_is_read_from_npmrc(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("npm_config_registry", "NPM_CONFIG_REGISTRY"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / ".npmrc").write_text(
        '@scope:registry=http://no.test\nregistry = "http://yes.test/"\n'
    )
    assert npm.registry() == "http://yes.test/"
