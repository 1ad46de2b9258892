import random


def siegspalten(brett):
    return [spalte for spalte in brett.frei if brett.spiele(spalte).sieger]


def zug(brett):
    siege = siegspalten(brett)
    if siege:
        return siege[0]
    sicher = [spalte for spalte in brett.frei if not siegspalten(brett.spiele(spalte))]
    return random.choice(sicher or brett.frei)
