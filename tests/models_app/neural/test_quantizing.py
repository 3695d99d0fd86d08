import platform

import numpy as np
import pytest
import torch
import transformers

from models_app.neural import encoder as encoding
from models_app.neural.quantizing import NARROWEST, IntegerLinear
from tests.models_app.gist.study import tiny
from tests.models_app.gist.study.test_encoding import WORDINGS

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="It runs on x86 alone.")


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("bias", [True, False])
@torch.no_grad()
def test_a_few_huge_channels_do_not_drown_the_rest(seed, bias):
    torch.manual_seed(seed)
    linear = torch.nn.Linear(64, 48, bias)
    sample, inputs = torch.randn(2, 3, 20, 64) + 1
    for values in (sample, inputs):
        values[..., :2] *= 100
    linear.weight[:, :2] /= 100
    layer = IntegerLinear(linear, sample.abs().amax((0, 1)))
    assert (layer(inputs) - linear(inputs)).norm() < 0.02 * linear(inputs).norm()
    torch.testing.assert_close(layer(inputs[:1, :1]), layer(inputs)[:1, :1])
    torch.testing.assert_close(layer(torch.zeros(1, 64)), linear(torch.zeros(1, 64)))


@pytest.mark.parametrize("family", ["bert", "albert"])
def test_a_wide_encoder_runs_in_integers_and_stays_close(family, tmp_path, monkeypatch):
    monkeypatch.setattr(encoding, "choose_dtype", lambda device: torch.float32)
    sizes = {"hidden_size": NARROWEST, "intermediate_size": NARROWEST, "initializer_range": 0.05}
    name = tiny.encoder(tmp_path / family, family, **sizes)
    encoder = encoding.Encoder(name, torch.device("cpu"))
    assert any(isinstance(layer, IntegerLinear) for layer in encoder.model.modules())
    model = transformers.AutoModel.from_pretrained(name)
    [found] = encoder.encode(WORDINGS)
    for wording, vectors in found.items():
        ids = encoder.tokenizer(wording, return_tensors="pt")["input_ids"]
        expected = model(ids).last_hidden_state[0, 0].detach().numpy()
        assert np.linalg.norm(vectors[0] - expected) < 0.04 * np.linalg.norm(expected)
