from typing import NamedTuple

import numpy as np

from intake.triage.reading.meaning import Embedder, Vector

_SITE_WEIGHT = 0.7
_TOPIC_WEIGHT = 0.4


class EmbeddingInput(NamedTuple):
    """What an entry's vector is made from.

    A site's name swamps a sentence's vector and says nothing of what the site is. So the words that are left
    without it count a second time, and the directive's descriptions of the site and the topic are added.
    """

    text: str
    own_words: str = ""
    site: str = ""
    topic: str = ""

    def vector(self, embedder: Embedder) -> Vector:
        total = embedder.embed(self.text)
        for part, weight in (
            (self.own_words, 1),
            (self.site, _SITE_WEIGHT),
            (self.topic, _TOPIC_WEIGHT),
        ):
            if part:
                total = total + embedder.embed(part) * weight
        return (total / np.linalg.norm(total)).astype(np.float32)
