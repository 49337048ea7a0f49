"""How consistent is this speaker, and whose voice is this?

>>> import phonovar as pv
>>> corpus = pv.read_corpus(audio="words/{speaker}/{word}_{take}.wav")
>>> cells = pv.separate_variance(corpus)

The public names are listed in __init__.pyi, and each is loaded on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
