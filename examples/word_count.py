"""Counts the words of a text, with the standard library alone."""

# @backends host

import random
from collections import Counter

# A side can set this: --cmp flags:-DUSE_COUNTER=False
USE_COUNTER = True

AXES = {"Words": [1000, 10000], "Vocabulary": [10, 1000]}


def setup(Words: int, Vocabulary: int) -> list[str]:
    return [f"word{random.randrange(Vocabulary)}" for _ in range(Words)]


def call(words: list[str]) -> dict[str, int]:
    if USE_COUNTER:
        return Counter(words)
    counts: dict[str, int] = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return counts


def reference(words: list[str]) -> dict[str, int]:
    return {word: words.count(word) for word in set(words)}


def work(words: list[str]) -> dict[str, float]:
    return {"items": len(words)}
