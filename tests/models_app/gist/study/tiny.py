"""Tiny untrained models of the real architectures, and small recipes. All text is fictional."""

from dataclasses import replace

import numpy as np
import pytest
import torch
import transformers

from models_app.gist.study.needs_gensim import lacks_gensim
from models_app.gist.study.recipes import PUBLISHED
from models_app.gist.text.parse import parse
from models_app.spans import chosen
from tests.models_app.gist.fictional import examples

CHARACTERS = sorted({c for example in examples(40) for c in example.text if not c.isspace()})
_SIZES = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "max_position_embeddings": 64,
    "initializer_range": 0.2,
}


def _bert_tokenizer(characters=CHARACTERS):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    vocabulary = {token: index for index, token in enumerate(tokens)}
    return transformers.BertTokenizer(vocab=vocabulary, model_max_length=64)


def encoder(folder, family="bert", characters=CHARACTERS, **sizes):
    torch.manual_seed(0)
    if family == "xlnet":
        pieces = ["<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "▁", *CHARACTERS]
        tokenizer = transformers.XLNetTokenizer(vocab=[(piece, -1.0) for piece in pieces])
        sizes = {"d_model": 32, "n_layer": 2, "n_head": 2, "d_inner": 32, "initializer_range": 0.2}
    else:
        tokenizer, sizes = _bert_tokenizer(characters), _SIZES | sizes
    config = transformers.AutoConfig.for_model(family, vocab_size=len(tokenizer), **sizes)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def ckip_segmenter(folder):
    torch.manual_seed(0)
    tokenizer = _bert_tokenizer()
    config = transformers.BertConfig(vocab_size=len(tokenizer), num_labels=2, **_SIZES)
    transformers.BertForTokenClassification(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def small(name, **changes):
    """Skips the test where the recipe cannot train."""
    recipe = PUBLISHED[name]
    sizes = {"width": 16, "epochs": 4, "learning_rate": 0.02, "dimensions": 24, "dropout": 0.1}
    recipe = replace(recipe, **(sizes | {"context": min(recipe.context, 2)} | changes))
    if lacks_gensim(recipe):
        pytest.skip("gensim is not installed")
    return recipe


def truth(example):
    return np.array(chosen(example.text, parse(example.text).sentences, example.spans))


def share_found(scorer, unseen):
    """The share of judgments whose highest score is on a sentence of the gist."""
    scores = scorer.scores([example.text for example in unseen])
    return np.mean([truth(one)[some.argmax()] for one, some in zip(unseen, scores, strict=True)])
