import gettext
import subprocess
from datetime import date

import pytest
from django.utils import translation

from annotate.dates import day
from tests import catalogues
from tests.support import scenes
from tests.support.real_servers import require


def test_every_message_is_translated_and_compiled(tmp_path):
    require("msgfmt")
    catalogues.refresh(tmp_path)
    fresh = sorted(tmp_path.glob("locale/*/*/*.po"))
    assert len(fresh) == 4
    for path in fresh:
        for state in ("--untranslated", "--only-fuzzy"):
            assert subprocess.check_output(["msgattrib", state, path], text=True) == ""
        kept = catalogues.ROOT / path.relative_to(tmp_path)
        with path.with_suffix(".mo").open("rb") as new, kept.with_suffix(".mo").open("rb") as old:
            new, old = (gettext.GNUTranslations(one)._catalog for one in (new, old))
        assert new | {"": ""} == old | {"": ""}, "Run: make messages"


def test_the_browser_chooses_the_language_until_the_person_does(gists, owner):
    client, path = scenes.browser(owner), scenes.url("project", gists)
    page = client.get(path, headers={"Accept-Language": "zh-TW,ja;q=0.5"}).text
    assert '<html lang="zh-hant">' in page and "開始審閱" in page and "應收錄" in page
    client.post("/language", {"language": "ja"})
    page = client.get(path, headers={"Accept-Language": "zh-TW"}).text
    assert "レビューを始める" in page and "この翻訳は言語モデルによるものです。" in page


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "2023-05-04"), ("ja", "2023年5月4日"), ("zh-hant", "民國112年5月4日")],
)
def test_taiwanese_readers_count_years_from_1912(language, written):
    with translation.override(language):
        assert day(date(2023, 5, 4)) == written
