"""The colours' names in each language. A maze stores the English one."""

from __future__ import annotations

import unicodedata

_ENGLISH = (
    "red", "yellow", "blue", "green", "purple", "orange", "white", "black", "pink", "brown", "grey",
    "cyan", "magenta", "teal", "lime", "navy", "violet",
)  # fmt: skip
_TRANSLATED = {
    "es": "rojo,amarillo,azul,verde,morado,naranja,blanco,negro,rosa,marrón,gris,cian,magenta,"
    "verde azulado,lima,azul marino,violeta",
    "fr": "rouge,jaune,bleu,vert,violet,orange,blanc,noir,rose,marron,gris,cyan,magenta,"
    "bleu canard,vert clair,bleu marine,indigo",
    "de": "Rot,Gelb,Blau,Grün,Lila,Orange,Weiß,Schwarz,Rosa,Braun,Grau,Cyan,Magenta,"
    "Petrol,Hellgrün,Dunkelblau,Violett",
    "pt": "vermelho,amarelo,azul,verde,roxo,laranja,branco,preto,rosa,marrom,cinza,ciano,magenta,"
    "azul-petróleo,verde-limão,azul-marinho,violeta",
    "zh": "红色,黄色,蓝色,绿色,紫色,橙色,白色,黑色,粉色,棕色,灰色,青色,品红色,"
    "蓝绿色,黄绿色,深蓝色,蓝紫色",
}
NAMES = {
    language: dict(zip(_ENGLISH, names.split(","), strict=True))
    for language, names in _TRANSLATED.items()
}
_OTHER_WORDS = {
    "gruen": "green", "anaranjado": "orange", "púrpura": "purple", "pourpre": "purple",
    "rosado": "pink", "cor-de-rosa": "pink", "粉红色": "pink", "café": "brown", "brun": "brown",
    "castanho": "brown", "cinzento": "grey",
}  # fmt: skip


def _bare(word: str) -> str:
    """As people type it in a hurry: no capitals, accents or spaces, and 红 for 红色."""
    letters = unicodedata.normalize("NFKD", word.casefold().removesuffix("色"))
    return "".join(filter(str.isalpha, letters))


_MEANINGS = {
    **{_bare(word): name for names in NAMES.values() for name, word in names.items()},
    **{_bare(word): name for word, name in _OTHER_WORDS.items()},
    **{name: name for name in _ENGLISH},
}


def color_name(word: str) -> str:
    """The English name for a colour in any of the languages; any other word in lower case."""
    spelled_out = all(unicodedata.category(char)[0] in "LM" or char in " -" for char in word)
    return _MEANINGS.get(_bare(word) if spelled_out else "", word.lower())


def translated(name: str, language: str) -> str:
    if language == "en-US":
        return "gray" if name == "grey" else name
    return NAMES.get(language, {}).get("grey" if name == "gray" else name, name)
