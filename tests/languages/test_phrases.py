import re

import pytest

from cpmaze.languages.phrases import LANGUAGES, phrases_in


def blanks(language):
    """For each phrase, its blanks, or the length of its list."""
    phrases = dict(vars(phrases_in(language)))
    del phrases["colors"]
    phrases |= {f"screen.{key}": text for key, text in phrases.pop("screen").items()}
    return {
        key: set(re.findall(r"{\w+}", text)) if isinstance(text, str) else len(text)
        for key, text in phrases.items()
    }


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_every_phrase(language):
    assert blanks(language) == blanks("en-GB")


def test_every_translation_names_the_same_colors():
    named = {tuple(phrases_in(code).colors) for code in LANGUAGES if not code.startswith("en")}
    assert [len(names) for names in named] == [17]
