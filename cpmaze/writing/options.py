"""The choices that change how a maze is shown, and not what it is."""

from __future__ import annotations

from dataclasses import dataclass

from cpmaze.errors import CpmazeError, check_choice, quote
from cpmaze.languages.phrases import PHRASES, Phrases
from cpmaze.writing.graphics.palette import THEMES

LANGUAGES = tuple(PHRASES)
MAX_RULE = 600
# These are written in traditional characters, and our Chinese is simplified.
TRADITIONAL = ("zh-tw", "zh-hk", "zh-hant")


@dataclass(frozen=True)
class Style:
    """`rule` replaces the instruction, and "" leaves it out."""

    theme: str = "color"
    lang: str = "en-GB"
    rule: str | None = None
    name_line: bool = False

    def __post_init__(self) -> None:
        check_choice("theme", self.theme, THEMES)
        object.__setattr__(self, "lang", _language(self.lang))
        if self.rule is not None and (not isinstance(self.rule, str) or len(self.rule) > MAX_RULE):
            raise CpmazeError(
                f"the rule must be text of up to {MAX_RULE} characters, not {quote(self.rule)}"
            )

    @property
    def phrases(self) -> Phrases:
        return PHRASES[self.lang]


def _language(code: object) -> str:
    """Take en_us for en-US, and pt-BR for pt."""
    wanted = str(code).strip().lower().replace("_", "-")
    known = {language.lower(): language for language in LANGUAGES} | {"en": "en-GB"}
    found = known.get(wanted) or known.get(wanted.partition("-")[0])
    if found is None or wanted.startswith(TRADITIONAL):
        check_choice("language", code, LANGUAGES)
    return str(found)
