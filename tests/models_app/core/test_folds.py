import pytest

from models_app.core.folds import shuffled_folds


@pytest.mark.parametrize(("count", "sizes"), [(1, [1]), (2, [1, 1]), (11, [4, 4, 3])])
def test_every_item_is_held_out_once_however_few_there_are(count, sizes):
    held_out = [list(own) for _, own in shuffled_folds(count, 3, seed=-1).split()]
    assert list(map(len, held_out)) == sizes
    assert sorted(at for own in held_out for at in own) == list(range(count))
