import json
import math
from collections import Counter
from dataclasses import dataclass

from models_app.core.cards import Card, read_card
from models_app.core.protocol import Model
from models_app.digests import exact_digest, fingerprint


@dataclass
class WordCounts(Model):
    """Each word votes by how much more often it stood in a complaint than elsewhere."""

    card: Card
    votes: dict

    @classmethod
    def fit(cls, data, /, *, recipe="counts", seed=0, **options):
        votes = Counter()
        for text, is_complaint in data:
            votes.update(dict.fromkeys(text.split(), 1 if is_complaint else -1))
        names = [exact_digest(text) for text, _ in data]
        facts = {"recipe": recipe, "seed": seed, "fingerprint": fingerprint(names)}
        return cls(Card(kind="complaint", documents=names, **facts), votes)

    def predict(self, inputs, /, progress=None):
        sums = (sum(self.votes.get(word, 0) for word in text.split()) for text in inputs)
        return [1 / (1 + math.exp(-total)) for total in sums]

    @classmethod
    def load(cls, folder):
        return cls(read_card(folder, "complaint"), json.loads((folder / "votes.json").read_text()))

    def _write_weights(self, folder):
        (folder / "votes.json").write_text(json.dumps(self.votes))
