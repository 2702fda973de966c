"""What someone added to a whole model, in the forms that a search by windows can heed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from cpmaze.generation.clock import Clock
from cpmaze.generation.cpsat.cuts import Cut
from cpmaze.generation.cpsat.extending import ExtensibleModel
from cpmaze.generation.cpsat.model import MazeModel
from cpmaze.generation.cpsat.solvers import solve_alone
from cpmaze.generation.cpsat.window import Window
from cpmaze.generation.graph import Coloring

CHECK_WORK = 5.0
# In a constraint's text, any number but these may be a variable.
VARIABLE = re.compile(r"^ *(?!coeffs|domain|offset|values)\w+: (-?\d+)$", re.M)


class Additions:
    """The constraints name the colours of some cells: those that are `watched`. A window with such
    a cell gets the constraints. Those on decoys and traps span the grid, so no window can have
    them, and the search learns from `allows` alone which colourings meet them."""

    def __init__(
        self, model: ExtensibleModel, cut: Cut | None = None, endless: bool = False
    ) -> None:
        self.model, self.cut, self.endless = model, cut, endless
        self.is_for_solver = bool(cut) or model.cp.has_objective()  # and not for windows
        self.solved: Coloring | None = None  # the whole model's last answer, which needs no check
        added = set(range(len(model.cp.proto.constraints))) - model.basic
        self._checked, self._alone = model.keeping(added), model.keeping(added - model.derived)
        for cp in self._checked, self._alone:
            cp.clear_hints()  # type: ignore[no-untyped-call]
            cp.clear_objective()  # type: ignore[no-untyped-call]
        proto = self._alone.proto
        named = [int(n) for each in proto.constraints for n in VARIABLE.findall(str(each))]
        indices = {max(literal, ~literal) for literal in (*named, *proto.assumptions)}
        self.watched = {
            cell
            for cell, literals in model.colors.of.items()
            if any(v.index in indices or list(v.proto.domain) != [0, 1] for v in literals.values())
        }
        self._deciding = sorted(model.colors.of if model.derived else self.watched)
        self._meets = lru_cache(1024)(self._check)

    def allows(self, coloring: Coloring) -> bool:
        return coloring is self.solved or self._meets(bytes(coloring[c] for c in self._deciding))

    def model_for(self, window: Window) -> MazeModel:
        if self.watched.isdisjoint(window.options):
            return MazeModel(window)
        model = MazeModel(window, cp=self._alone.clone())
        for cell, color, index in self._literals(sorted(self.watched)):
            model.cp.add(
                model.cp.get_bool_var_from_proto_index(index) == model.colors.has(cell, color)
            )
        return model

    def _check(self, colors: bytes) -> bool:
        cp, color_of = self._checked.clone(), dict(zip(self._deciding, colors, strict=True))
        for cell, color, index in self._literals(self._deciding):
            cp.add(cp.get_bool_var_from_proto_index(index) == (color == color_of[cell]))
        return solve_alone(cp, Clock(), CHECK_WORK).solved

    def _literals(self, cells: Iterable[int]) -> list[tuple[int, int, int]]:
        return [(c, k, v.index) for c in cells for k, v in self.model.colors.of[c].items()]
