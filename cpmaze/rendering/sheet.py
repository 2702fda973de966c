from cpmaze.analysis.key import solution_of as solution_of


def rule_sentence(theme: str) -> str:
    kind = "symbol" if theme == "bw" else "colour"
    return f"Go from S to G by steps up, down, left or right, always onto the next {kind}."
