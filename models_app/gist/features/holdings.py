"""Features that tell a holding from the other general statements of a judgment."""

import re

import numpy as np

from models_app.gist.features.cues import sentences_since
from models_app.gist.features.discourse import Speaker
from models_app.gist.features.documents import ParsedDocument

_REVERSED = re.compile("廢棄|撤銷")


def holding_features(document: ParsedDocument, gist: np.ndarray) -> np.ndarray:
    """A row a sentence. `gist` is a first score for each."""
    discourse, lengths = document.discourse, document.lengths
    own = discourse.speakers == Speaker.COURT
    general = discourse.particulars == 0
    columns = [discourse.speakers == speaker for speaker in Speaker]
    columns += [discourse.particulars, discourse.particulars / lengths]
    columns += [discourse.reasoning, discourse.reasoning / lengths, discourse.faults]
    for hits in (
        ~own,
        ~general,
        discourse.recitals,
        document.quoting,
        own & (discourse.faults > 0),
    ):
        columns += [sentences_since(hits), sentences_since(hits[::-1])[::-1]]
    # The stretch of general sentences that it is in.
    stretch = np.cumsum(~general | np.r_[True, ~general[:-1]] | document.opens)
    columns += [np.bincount(stretch, part)[stretch] for part in (lengths, discourse.reasoning)]
    own_text = np.cumsum(lengths * own)
    columns += [own_text, own_text[-1] - own_text]
    # Against the best that the court itself says, and the best that anyone else does.
    columns += [gist - gist.max(where=some, initial=0) for some in (document.original, ~own)]
    kind = [is_reversal(document), *(word in document.category for word in ("criminal", "civil"))]
    return np.column_stack([*columns, np.tile(kind, (len(gist), 1))]).astype(np.float32)


def is_reversal(document: ParsedDocument) -> bool:
    """Whether its 主文 sets aside a judgment or a decision."""
    parts = zip(document.sections, document.wordings, strict=True)
    return any(section == "holding" and _REVERSED.search(words) for section, words in parts)
