"""A GPT-2 with its tokenizer, and the sequences it reads: extract, separator, gist, end."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

from models_app.gist.reflow import clean
from models_app.gist.study.drafts.recipes import DraftRecipe
from models_app.neural.pretrained import load_model, load_tokenizer, loading
from models_app.problems import Problem, gettext_noop

_SPECIAL = {"unk_token": "[UNK]", "sep_token": "[SEP]", "eos_token": "[END]"}


@dataclass(frozen=True, eq=False)
class DraftNetwork:
    gpt: Any
    tokenizer: Any
    positions: int

    @classmethod
    def new(cls, recipe: DraftRecipe, texts: Iterable[str]) -> Self:
        """With random weights, and the commonest characters of the texts as its vocabulary."""
        tokenizer = _character_tokenizer(texts, recipe.vocabulary)
        config = GPT2Config(
            vocab_size=len(tokenizer),
            n_positions=recipe.positions,
            n_embd=recipe.width,
            n_layer=recipe.layers,
            n_head=recipe.heads,
            resid_pdrop=recipe.dropout,
            embd_pdrop=recipe.dropout,
            # Dropout here would rule out the fused attention kernel on a CPU.
            attn_pdrop=0.0,
            activation_function="gelu",
            bos_token_id=tokenizer.eos_token_id,
            eos_token_id=tokenizer.eos_token_id,
        )
        return cls(GPT2LMHeadModel(config).eval(), tokenizer, recipe.positions)

    @classmethod
    def read(cls, name: str, positions: int) -> Self:
        config, tokenizer = load_model(name, "AutoConfig"), load_tokenizer(name)
        if config.model_type != "gpt2" or not (tokenizer.sep_token or tokenizer.eos_token):
            raise Problem(
                gettext_noop("%(name)s is not a GPT-2 model with an end or separator token."),
                name=name,
            )
        gpt = load_model(name, "GPT2LMHeadModel").float()
        return cls(gpt, tokenizer, min(positions, config.n_positions))

    def write(self, folder: Path) -> None:
        with loading(str(folder)):
            self.gpt.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    # Chinese GPT-2 models come with BERT's tokenizer, which has no end token, and the original
    # has no separator. Either can do the other's work.
    @property
    def separator(self) -> int:
        return self.tokenizer.sep_token_id if self.tokenizer.sep_token else self.end

    @property
    def end(self) -> int:
        return self.tokenizer.eos_token_id if self.tokenizer.eos_token else self.separator

    @property
    def room(self) -> int:
        """The most tokens in a prompt, and in an answer."""
        return self.positions // 2

    def prompt(self, extract: str) -> list[int]:
        return [*self._encode(extract)[: self.room - 1], self.separator]

    def answer(self, gist: str) -> list[int]:
        """A gist that is cut has no end token: it did not end there."""
        return [*self._encode(gist), self.end][: self.room]

    def decode(self, tokens: list[int]) -> str:
        # A byte-level vocabulary can stop inside a character.
        return _unwrapped(self.tokenizer.decode(tokens, skip_special_tokens=True)).replace("�", "")

    def _encode(self, text: str) -> list[int]:
        return self.tokenizer.encode(_unwrapped(text), add_special_tokens=False, verbose=False)


def _unwrapped(text: str) -> str:
    return clean(text, 0, len(text))


def _character_tokenizer(texts: Iterable[str], size: int) -> Any:
    counts = Counter(character for text in texts for character in _unwrapped(text))
    tokens = [*_SPECIAL.values(), *sorted(counts, key=lambda c: (-counts[c], c))][:size]
    vocabulary = {token: index for index, token in enumerate(tokens)}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, _SPECIAL["unk_token"]))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex("."), "isolated")
    tokenizer.decoder = decoders.Fuse()
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, **_SPECIAL)
