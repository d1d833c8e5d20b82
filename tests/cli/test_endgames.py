from sobretaula.cli.app import run
from sobretaula.dames.endgames import loading, tables


def test_build_says_where_the_tables_are(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(tables, "folder", lambda: tmp_path)
    monkeypatch.setattr(loading, "_held", {})
    assert run(["endgames", "build", "--rules", "english", "--pieces", "3"]) == 0
    (file,) = tmp_path.iterdir()
    assert str(file) in capsys.readouterr().out


def test_more_than_six_pieces_is_refused(capsys):
    assert run(["--language", "en", "endgames", "build", "--pieces", "7"]) == 2
    assert "from 2 to 6" in capsys.readouterr().err
