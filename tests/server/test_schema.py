import subprocess
import sys
from pathlib import Path

import pytest

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,negative_data_rejection,unsupported_method"
)


@pytest.mark.parametrize("real_game", [False, True])
def test_schemathesis_finds_nothing(server, tmp_path, real_game):
    game = server.new_game()
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\nid = "{game.id}"' * real_game)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--checks", CHECKS, "--seed", "1", "--max-examples", "40"]
    command += ["--phases", "coverage,fuzzing", "--header", f"Authorization: Bearer {game.token}"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
