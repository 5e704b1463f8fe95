"""Ten Drops as a Gymnasium environment. It needs the extra `gym`, and docs/strategies.md describes it."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tenwater_bot.operations.arguments import Count, RulesLike, checked
from tenwater_bot.operations.games import Game

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]

__all__ = ["TenDropsEnv"]


class TenDropsEnv(gymnasium.Env[Observation, np.int64]):
    """An episode is one `Game`. An action is a cell's index, row by row from 0, and a cleared level's reward is 1."""

    @checked
    def __init__(
        self, rules: RulesLike = "tick", size: str | None = None, levels: Count = 50, render_mode: None = None
    ) -> None:
        self.game, self._levels = Game(rules, size=size), levels
        shape, payouts = self.game.rules.shape, self.game.rules.payouts
        most = payouts.start + (levels + 1) * (payouts.level + shape.cell_count)  # a burst pays at most one drop
        board = spaces.Box(0, shape.max_size, shape[:2], np.uint8)
        observations: Any = spaces.Dict({"board": board, "tank": spaces.Box(0, most, (1,), np.float32)})
        self.observation_space, self.action_space = observations, spaces.Discrete(shape.cell_count)
        self._rows, self._least_size = self.game.sizes.reshape(shape[:2]), int(not self.game.rules.empty_click)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Begin a game. With a seed, it has the deals of `Game` with that seed."""
        super().reset(seed=seed)
        self.game.restart(int(self.np_random.integers(1 << 62)) if seed is None else seed)
        return self._observation(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Info]:
        """Click a cell. An action that the mask forbids loses the game, so that no policy can repeat it for ever."""
        game, index, before = self.game, int(action), self.game.levels_cleared
        if game.is_over or (0 <= index < len(game.sizes) and game.sizes[index] < self._least_size):
            game.resign()
        else:
            game.click_at(index)
        reward, is_cut_off = float(game.levels_cleared - before), game.levels_cleared >= self._levels
        return self._observation(), reward, game.is_over, is_cut_off, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return for each action whether its cell takes a click. sb3-contrib looks for this name."""
        return self.game.sizes >= self._least_size

    def _observation(self) -> Observation:
        return {"board": self._rows.copy(), "tank": np.array([self.game.water], np.float32)}

    def _info(self) -> Info:
        return {"action_mask": self.action_masks().view(np.int8), "level": self.game.level}


gymnasium.register("TenDrops-v0", f"{__name__}:TenDropsEnv")
