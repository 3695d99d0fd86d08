from models_app.gist.features.ngrams import hash_ngrams, normalized_wording


def test_layout_numbers_and_variant_characters_read_alike():
    assert normalized_wording("㈠臺\uf967得依第１２\r\n  條︰") == normalized_wording(
        "二、台不得依第三百七十七條："
    )


def test_a_sentence_hashes_alike_whatever_is_beside_it():
    alone, among = hash_ngrams(["燈塔看守"]), hash_ngrams(["渡", "燈塔看守", "風車"])
    assert alone.indices.tolist() == among[[1]].indices.tolist()


def test_order_matters():
    rows = hash_ngrams(["燈塔", "塔燈"])
    assert (rows[[0]] * rows[[1]]).sum() == 2
