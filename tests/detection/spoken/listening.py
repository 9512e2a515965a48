from functools import cache

from companion.detection.spoken.listener import SpokenBookkeeping
from companion.models.sentences import SentenceEncoder

encoder = cache(SentenceEncoder)


def listener_for(pack):
    return SpokenBookkeeping(pack, encoder())
