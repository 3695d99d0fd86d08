from models_app.gist.law.citations import cited_statutes

TEXT = (
    "仍應受刑事訴訟法第一五九條之5、第１５５條第二項之拘束。"
    "違反組織犯罪防制條例第3條，同條例第八條亦同。"
    "查虛構管理法第2條與虛構管理法第4條，以及契約第9條。"
)


def test_each_statute_gets_its_law_s_own_name_and_plain_numbers():
    assert list(map(str, cited_statutes(TEXT))) == [
        *("刑事訴訟法第159條之5", "刑事訴訟法第155條第2項"),
        *("組織犯罪防制條例第3條", "組織犯罪防制條例第8條"),
        *("虛構管理法第2條", "虛構管理法第4條", "第9條"),
    ]


def test_a_passage_knows_the_law_that_was_named_before_it():
    start = TEXT.index("同條例")
    assert list(map(str, cited_statutes(TEXT, [(start, start + 8)]))) == ["組織犯罪防制條例第8條"]
