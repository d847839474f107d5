from typing import NamedTuple

import numpy as np

from intake.reading.meaning import Embedder, Vector

_SETTING_WEIGHT = 0.7


class Gist(NamedTuple):
    """What a text's vector is made from.

    A site's name swamps a sentence's vector and says nothing of what the site is. So the words that are left
    without it count a second time, and so does the directive's description of the site.
    """

    text: str
    own_words: str = ""
    setting: str = ""

    def vector(self, embedder: Embedder) -> Vector:
        total = embedder.embed(self.text)
        for part, weight in ((self.own_words, 1), (self.setting, _SETTING_WEIGHT)):
            if part:
                total = total + embedder.embed(part) * weight
        return (total / np.linalg.norm(total)).astype(np.float32)
