import random


def zug(brett):
    return random.choice(brett.frei)
