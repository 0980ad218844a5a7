import re
from pathlib import Path

import botyard

MANUAL = (Path(__file__).parents[3] / "docs/python.md").read_text()


def test_the_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), {})
    assert "better" in capsys.readouterr().out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["match.html", "mine.wasm"]


def test_the_table_of_games_is_true():
    for game in map(botyard.describe, botyard.games()):
        weights = {part: weight for part, weight in game.reward.items() if weight and part != "win"}
        parts = ", ".join(f"{weight:g} `{part}`".removeprefix("1 ") for part, weight in weights.items())
        sizes = " | ".join(str(len(numbers)) for numbers in (game.features, game.controls, game.choices))
        assert f"{game.id}/RULES.md#for-learning) | {sizes} | {parts} |" in MANUAL
