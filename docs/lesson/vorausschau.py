import random

TIEFE = 4  # So viele Züge schaut es voraus, die beider Seiten zusammen.


def wert(brett, ich, tiefe):
    """Wie gut das Brett für mich ist, wenn beide so gut spielen, wie sie sehen können."""
    if brett.sieger == ich:
        return 1 + tiefe  # Je früher ein Sieg kommt, desto besser ist er.
    if brett.sieger:
        return -1 - tiefe
    if tiefe == 0 or not brett.frei:
        return 0
    werte = [wert(brett.spiele(spalte), ich, tiefe - 1) for spalte in brett.frei]
    if brett.am_zug == ich:
        return max(werte)  # Ich nehme, was für mich am besten ist.
    return min(werte)  # Die Gegenseite nimmt, was für mich am schlechtesten ist.


def zug(brett):
    beste_spalte = None
    beste_note = -100
    for spalte in brett.frei:
        note = wert(brett.spiele(spalte), brett.am_zug, TIEFE - 1)
        note += random.random() / 10 - abs(spalte - 4) / 20  # Bei gleichem Wert ist die Mitte besser.
        if note > beste_note:
            beste_spalte = spalte
            beste_note = note
    return beste_spalte
