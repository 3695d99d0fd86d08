"""Fictional judgments that cite one another."""

from tests.support import scenes


def holding_of(row: dict[str, str]) -> str:
    """The two sentences of law in one of `scenes.judgments`."""
    return row["text"].split("二、")[1].split("\n")[0]


def citing(cited: int, number: int, written: str = "") -> dict[str, str]:
    """Judgment `number`, which gives the holding of judgment `cited` in place of its own."""
    [earlier], [row] = scenes.judgments(1, cited), scenes.judgments(1, number)
    written = written or f"本院112年度台上字第{9000 + cited}號判決"
    quotation = f"{holding_of(earlier).removesuffix('。')}（{written}意旨參照）。"
    return row | {"text": row["text"].replace(holding_of(row), quotation)}


def judgment_of(project, row: dict[str, str]):
    items = project.items.exclude(status="check").filter(document__external_id=row["id"])
    return items.latest("pk").judgment
