"""One estimate chooses, and another scores."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from target_practice.exercises.kit import Exercise, Inputs, Mistake, Slips, rollouts
from target_practice.rl import Bools, Floats, tabular


def cases(rng: np.random.Generator) -> Iterator[Inputs]:
    batches: list[tuple[Any, ...]]
    batches = [([1], [[14, 9]], [[8, 12]], [ended], 0.5) for ended in (False, True)]
    batches += [([1, 2], [[14, 9], [-6, -2]], [[8, 12], [0, -4]], [False, False], 0.5)]
    for batch, actions in (3, 3), (4, 1), (6, 5):
        live = rng.permutation(batch * actions).reshape(batch, actions) / 4 - 2
        other, rewards = rng.normal(0, 3, live.shape).round(2), rng.normal(0, 1, batch).round(2)
        ends = np.arange(batch) % 3 == 1
        batches += [(rewards.tolist(), live.tolist(), other.tolist(), ends.tolist(), 0.9)]
    for paid, next_live, next_other, terminated, gamma in batches:
        yield {
            "rewards": np.array(paid, float),
            "next_live": np.array(next_live, float),
            "next_other": np.array(next_other, float),
            "terminated": np.array(terminated),
            "gamma": gamma,
        }


def reference(
    rewards: Floats, next_live: Floats, next_other: Floats, terminated: Bools, gamma: float
) -> Floats:
    rng = np.random.default_rng(0)
    return tabular.q_target(rewards, terminated, next_live, next_other, gamma, rng)


def mistaken(
    slips: Slips,
    rewards: Floats,
    next_live: Floats,
    next_other: Floats,
    terminated: Bools,
    gamma: float,
) -> Floats:
    chooser = next_other if slips.keys() & {"target-network", "swapped"} else next_live
    scorer = next_live if slips.keys() & {"same-table", "swapped"} else next_other
    mask = (terminated & ("mask-missing" not in slips)) ^ ("mask-inverted" in slips)
    return reference(rewards, chooser, scorer, mask, 1 if "no-discount" in slips else gamma)


EXERCISE = Exercise(
    title="Write the Double Q target",
    task="""
Return each transition's target: its reward, plus `gamma` times the value of the next action. The
live estimate **chooses** that action, as its best, and the other estimate **scores** it. In Double
Q-learning the other is a second table; in Double DQN it is the target network.

- `rewards`: a float array of shape `(batch,)`.
- `next_live`, `next_other`: float arrays of shape `(batch, actions)`, each estimate's values in the
  next state. There are no ties.
- `terminated`: a boolean array of shape `(batch,)`. Where it is true, the target is the reward.
- `gamma`: a number from 0 to 1.

Return `batch` numbers, as a list or an array.
""",
    stub="""
import numpy as np


def double_q_target(rewards, next_live, next_other, terminated, gamma):
    # Your code here.
    ...
""",
    hints=[
        "You need an `argmax` of one estimate, and no `max` at all.",
        "`table[np.arange(len(table)), actions]` reads one action from each row.",
    ],
    solution="""
import numpy as np


def double_q_target(rewards, next_live, next_other, terminated, gamma):
    chosen = next_live.argmax(axis=1)
    score = next_other[np.arange(len(chosen)), chosen]
    return rewards + gamma * (1 - terminated) * score
""",
    cases=cases,
    reference=reference,
    mistaken=mistaken,
    mistakes={
        "same-table": Mistake(
            "You let the same table choose and score. That is plain Q-learning: the luck that won "
            "the choice goes straight into the target. Read the score from next_other."
        ),
        "target-network": Mistake(
            "You wrote a plain target network, not Double DQN: next_other both chooses and scores, "
            "so this is still the maximum of one estimate. Let next_live choose."
        ),
        "swapped": Mistake("You swapped the roles. next_live chooses, and next_other scores."),
        "mask-missing": rollouts.MASK_MISSING,
        "mask-inverted": rollouts.MASK_INVERTED,
        "no-discount": Mistake("You left out gamma. The next state's value is discounted once."),
        "broadcast": Mistake(
            "You made a (batch, batch) table that pairs every transition with every other. "
            "next_other[:, chosen] does that, and so does a (batch, 1) array broadcast against a "
            "(batch,) one. Read one action from each row.",
            ways=(),
        ),
    },
)
