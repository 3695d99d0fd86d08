"""Continues prompts a token at a time."""

import random
from collections.abc import Sequence

import torch
from torch.nn.utils.rnn import pad_sequence

from models_app.gist.study.drafts.network import DraftNetwork
from models_app.neural.batches import batches_by_length
from models_app.neural.memory import run_in_halves
from models_app.progress import Progress

_PROMPTS_AT_ONCE = 16


def continuations(
    network: DraftNetwork, prompts: Sequence[list[int]], top_k: int, seed: int, progress: Progress
) -> list[list[int]]:
    written: dict[int, list[int]] = {}

    def work(batch: Sequence[int]) -> dict[int, list[int]]:
        answers = _continue(network, [prompts[index] for index in batch], top_k, seed)
        return dict(zip(batch, answers, strict=True))

    for batch in batches_by_length(list(map(len, prompts)), _PROMPTS_AT_ONCE * network.room):
        progress(len(written) / len(prompts))
        for answers in run_in_halves(work, batch):
            written |= answers
    return [written[index] for index in range(len(prompts))]


@torch.no_grad()
def _continue(
    network: DraftNetwork, prompts: Sequence[list[int]], top_k: int, seed: int
) -> list[list[int]]:
    gpt, end = network.gpt, network.end
    # A stream of chance for each prompt, so that a draft does not depend on its batch.
    chances = [random.Random(f"{seed}{prompt}") for prompt in prompts]
    rows = [torch.tensor(prompt, device=gpt.device) for prompt in prompts]
    tokens = pad_sequence(rows, batch_first=True, padding_side="left")
    mask = pad_sequence(list(map(torch.ones_like, rows)), batch_first=True, padding_side="left")
    barred = [token for token in network.tokenizer.all_special_ids if token != end]
    cache, ended = None, [False] * len(prompts)
    answers: list[list[int]] = [[] for _ in prompts]
    for _ in range(network.room):
        positions = (mask.cumsum(1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
        # The cache's name differs between versions of transformers, and its place does not.
        output = gpt.transformer(
            tokens, cache, attention_mask=mask, position_ids=positions, use_cache=True
        )
        cache, logits = output[1], gpt.lm_head(output.last_hidden_state[:, -1])
        logits[:, barred] = -torch.inf
        values, candidates = logits.topk(min(top_k, logits.shape[1]))
        options = zip(chances, candidates.tolist(), values.softmax(1).tolist(), strict=True)
        drawn = [chance.choices(among, weights)[0] for chance, among, weights in options]
        for row, token in enumerate(drawn):
            ended[row] |= token == end
            if not ended[row]:
                answers[row].append(token)
        if all(ended):
            break
        tokens = torch.tensor(drawn, device=gpt.device)[:, None]
        mask = torch.cat([mask, torch.ones_like(tokens)], dim=1)
    return answers
