"""An ending's words were finished sentences, in which the result screen replaced a name that changed."""

import re
from dataclasses import replace

from kiosk.scenes.visitor.result import ResultScene

_update = ResultScene.update


def _update_with_names(self: ResultScene) -> None:
    match, ending = self._played, self._ending
    names = [match.name(seat) for seat in range(len(match.players))]
    before, vars(self)["_names"] = vars(self).get("_names", names), names
    if before != names:
        new = dict(zip(before, names, strict=True))
        # Only a whole word or its genitive counts, or a player called Gu would change "Gut gekämpft".
        pattern = rf"(?<!\w)({'|'.join(map(re.escape, sorted(new, key=len, reverse=True)))})(?=s?(?!\w))"
        headline, detail, note = (
            re.sub(pattern, lambda found: new[found[0]], words) if isinstance(words, str) else words
            for words in (ending.headline, ending.detail, ending.note)
        )
        self._ending = replace(ending, headline=headline, detail=detail, note=note)
    _update(self)


ResultScene.update = _update_with_names  # type: ignore[method-assign]
