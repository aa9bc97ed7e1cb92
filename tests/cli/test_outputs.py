"""What a command writes never takes the place of what it reads."""

import subprocess
import sys

import pytest

from tests.commands import commands, prepare_folder

ARTICLES = "id,tags\n1,A|B\n2,A|a.\n"
VIEWS = "date,page,views\n2026-01-01,1,7\n"
TABLES = """
export nodes
export edges
duplicates
rules export
rules redirects
match P taxonomy.csv
"""
OTHERS = """
report
export gexf
export graphml
export vosviewer
export skos
export xlsx
"""


@pytest.fixture
def portal(make_portal, tmp_path, monkeypatch):
    prepare_folder(tmp_path, monkeypatch)
    return make_portal(["A|B", "A|a.", "A|B|C"]).name


def test_a_suffix_that_does_not_fit_is_refused(cli, portal, tmp_path):
    for lines, name in ((OTHERS, "new.csv"), (TABLES, "new.html"), (TABLES, "new.csv.gz")):
        for words in commands(lines, portal):
            result = cli(*words, "-o", name)
            assert (result.code, "End its name with ." in result.err) == (2, True), words
            assert not (tmp_path / name).exists()


@pytest.mark.parametrize("content", [ARTICLES, VIEWS, "id,label,tags\n1,Opinion,A|B\n"])
def test_a_file_that_could_be_imported_is_left_alone(cli, portal, tmp_path, content):
    (file := tmp_path / "archive.csv").write_text(content)
    for words in commands(TABLES, portal):
        result = cli(*words, "-o", file)
        assert (result.code, "left alone" in result.err) == (1, True), words
    assert file.read_text() == content


def test_a_command_replaces_its_own_earlier_output(cli, portal):
    for lines, name in ((TABLES, "out.csv"), (TABLES, "out.xlsx"), (OTHERS, "out.2026.01")):
        for words in commands(lines, portal):
            assert [cli(*words, "-o", name).code for _ in range(2)] == [0, 0], words


def test_a_closed_pipe_is_no_failure(make_portal, server_settings):
    name = make_portal([[f"tag {number}"] for number in range(3000)]).name
    command = [sys.executable, "-m", "tagneo", "tags", "--all", "--portal", name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
