"""Fictional text and untrained encoders, so that the device benchmark needs no download."""

import random
from functools import cache
from itertools import product
from pathlib import Path

import torch
import transformers

from models_app.causal.pairs import Pair
from models_app.gist.examples import Example

_THINGS = ["燈塔", "渡船", "風車", "水井", "茶園", "鐘樓", "糧倉", "吊橋", "鹽田", "驛站"]
_ACTS = ["看守", "出借", "修繕", "占用", "拆除", "點交", "丈量", "封閉"]
_HOLDING = ["按{0}法所稱{1}", "係指對於{0}有事實上管領而言", "不以{1}受有報酬為必要"]
_OTHER = [
    "上訴意旨略稱未曾{1}{0}",
    "證人已證述{1}{0}之經過",
    "有卷附第{2}號筆錄可稽",
    "原判決就{0}之價額已詳述其憑據",
    "其餘所述均係就{1}之枝節再事爭執",
]
_SENTENCES = 24

_PLACES = ["".join(both) for both in product("東西南北", ("の港町", "の山村", "の市場", "の島"))]
_EVENTS = ["大雨が続いた", "強風が吹いた", "橋が壊れた", "霧が深かった", "燃料が高かった"]
_OUTCOMES = ["客足が遠のいた", "船が遅れてしまった", "売上が落ち込んだ", "祭りが延期された"]
_AIMS = ["観光客を呼び込む", "古い街並みを守る"]
_STEPS = ["新しい地図を配った", "寄付を募り始めた"]

_BASE = {"hidden_size": 768, "num_attention_heads": 12, "intermediate_size": 3072}
# The family and sizes of each pretrained model that a recipe names. All have 12 layers.
SHAPES = {
    "google-bert/bert-base-chinese": ("bert", {"vocab_size": 21128}),
    "ckiplab/bert-base-chinese-ws": ("bert", {"vocab_size": 21128}),
    "voidful/albert_chinese_base": ("albert", {"vocab_size": 21128, **_BASE}),
    "nghuyong/ernie-1.0-base-zh": ("ernie", {"vocab_size": 18000}),
    "hfl/chinese-xlnet-base": (
        "xlnet",
        {"d_model": 768, "n_layer": 12, "n_head": 12, "d_inner": 3072},
    ),
    "tohoku-nlp/bert-base-japanese-v3": ("bert", {"vocab_size": 32768}),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "bert",
        {"vocab_size": 250037, "hidden_size": 384, "intermediate_size": 1536},
    ),
}


def make_judgments(count: int, seed: int) -> list[Example]:
    """Sentences of about a real one's length, of which a sixth are the gist."""
    chance, made = random.Random(seed), []
    for _ in range(count):
        text, spans = "最高法院刑事判決\n主文\n上訴駁回。\n理由\n", []
        holdings = chance.sample(range(_SENTENCES), _SENTENCES // 6)
        for place in range(_SENTENCES):
            forms = chance.choices(
                _HOLDING if place in holdings else _OTHER, k=chance.randint(2, 8)
            )
            sentence = "，".join(
                form.format(chance.choice(_THINGS), chance.choice(_ACTS), chance.randrange(999))
                for form in forms
            )
            if place in holdings:
                spans.append((len(text), len(text) + len(sentence) + 1))
            text += f"{sentence}。\n"
        made.append(Example(text, spans, gist="".join(text[start:end] for start, end in spans)))
    return made


def make_pairs(count: int, seed: int) -> list[Pair]:
    """Causes with their effects, and now and then an aim with a step towards it."""
    chance, made = random.Random(seed), []
    for _ in range(count):
        first, second = (
            f"{chance.randrange(1000, 2000)}年の{chance.choice(_PLACES)}で" for _ in "12"
        )
        if chance.random() < 0.3:
            made.append(
                Pair(first + chance.choice(_AIMS), "ために", second + chance.choice(_STEPS))
            )
        else:
            link = chance.choice(["ので", "ので", "ため"])
            made.append(
                Pair(first + chance.choice(_EVENTS), link, second + chance.choice(_OUTCOMES))
            )
    return made


def make_documents(count: int, seed: int) -> list[str]:
    return [f"{one.cause}{one.connective}、{one.effect}。" for one in make_pairs(count, seed)]


@cache
def write_encoder(name: str, root: Path) -> Path:
    """A folder with random weights in the named model's shape, and a token for each character."""
    family, sizes = SHAPES[name]
    folder = root / name
    folder.mkdir(parents=True)
    texts = [one.text for one in make_judgments(9, 0)] + make_documents(999, 0)
    characters = sorted(set("".join(texts)) - {"\n"})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    tokens += [f"##{character}" for character in characters]
    if family == "xlnet":
        pieces = ["<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "▁", *characters]
        tokenizer = transformers.XLNetTokenizer(vocab=[(piece, -1.0) for piece in pieces])
    elif "japanese" in name:
        (folder / "vocab.txt").write_text("\n".join(tokens), encoding="utf-8")
        tokenizer = transformers.BertJapaneseTokenizer(str(folder / "vocab.txt"))
    else:
        tokenizer = transformers.BertTokenizer(vocab={one: at for at, one in enumerate(tokens)})
    tokenizer.model_max_length = 512
    tokenizer.save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        family, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0, **sizes
    )
    segments_words = name.endswith("-ws")
    kind = (
        transformers.AutoModelForTokenClassification if segments_words else transformers.AutoModel
    )
    torch.manual_seed(0)
    kind.from_config(config).save_pretrained(folder)
    return folder
