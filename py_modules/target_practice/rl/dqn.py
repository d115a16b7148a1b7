"""Deep Q-learning on CartPole, with any chooser and any scorer. Seeds are the first axis."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from target_practice.rl import Bools, Floats, Ints, cartpole, scorers, td3
from target_practice.rl.choosing import value_of
from target_practice.rl.networks import Adam, Network, clip_norm, random_weights

SIZES = (4, 32, 32, 2)
SCALE = np.array([cartpole.TRACK, 3, cartpole.TILT, 3])  # brings each input to about ±1
REPLAY, BATCH, FIRST_UPDATE, LONGEST_GRADIENT = 10_000, 32, 500, 10
LAST_EPSILON, EXPLORING_STEPS = 0.05, 5_000
TEST_EVERY, TEST_EPISODES = 500, 10
DRAWN_AHEAD = 50  # steps' worth of random numbers that are drawn in one call


class Recipe(NamedTuple):
    chooser: str
    scorer: str
    gamma: float = 0.99
    rate: float = 1e-3  # Adam's
    refresh: int = 250  # updates between copies into the frozen network

    @property
    def twins(self) -> bool:
        """Whether the target needs a second network."""
        return "second" in (self.chooser, self.scorer) or self.scorer == "min"


class Test(NamedTuple):
    """Greedy episodes at one moment of training, with a row for each seed."""

    returns: Floats  # the mean over the episodes
    largest_q: Floats  # the largest |Q| in any training batch since the last test
    start: Floats  # the first episode's first state
    pushes: list[str]  # and its actions, such as "0110"


class Twin:
    """A network, with what belongs to it alone: a frozen copy and an optimiser."""

    def __init__(self, rngs: Sequence[np.random.Generator], rate: float) -> None:
        self.network = Network(SIZES, np.array([random_weights(SIZES, rng) for rng in rngs]))
        self.frozen, self.adam = self.network.copy(), Adam(self.network.weights, rate)

    def arrays(self) -> list[Floats]:
        adam = self.adam
        return [self.network.weights, self.frozen.weights, adam.mean, adam.square, adam.steps]


class Learner:
    """Each seed has its own random streams, so its run is the same in any company."""

    def __init__(self, recipe: Recipe, seeds: Sequence[int]) -> None:
        self.recipe, self.seeds, self.steps = recipe, seeds, 0
        self.rngs = [np.random.default_rng([seed, 0]) for seed in seeds]
        starting = [np.random.default_rng([seed, 1]) for seed in seeds]
        self.twins = [Twin(starting, recipe.rate) for _ in range(1 + recipe.twins)]
        self.state = np.concatenate([cartpole.starts(rng, 1) for rng in self.rngs])
        self.age = np.zeros(len(seeds), int)  # steps into the episode
        self.replay = np.zeros((len(seeds), REPLAY, 10))  # s, s′, a, terminated
        self.rows = np.arange(len(seeds))[:, None]
        self.largest_q = np.zeros(len(seeds))

    def greedy(self, states: Floats) -> Ints:
        """Twins act on the sum of their values."""
        inputs = states / SCALE
        return np.asarray(np.argmax(sum(twin.network(inputs) for twin in self.twins), axis=-1))

    def step(self) -> None:
        """One step in the world, and one update."""
        if self.steps % DRAWN_AHEAD == 0:
            self.draws = np.stack([rng.random((DRAWN_AHEAD, 7 + BATCH)) for rng in self.rngs], 1)
        draws = self.draws[self.steps % DRAWN_AHEAD]
        self.act(explore=draws[:, 0], coin=draws[:, 1], restart=0.1 * draws[:, 2:6] - 0.05)
        self.steps += 1
        if self.steps >= FIRST_UPDATE:
            if self.recipe.twins:
                self.swap_twins(draws[:, 6] < 0.5)
            picks = (draws[:, 7:] * min(self.steps, REPLAY)).astype(int)
            self.update(self.replay[self.rows, picks])
            if (self.steps - FIRST_UPDATE + 1) % self.recipe.refresh == 0:
                for twin in self.twins:
                    twin.frozen.weights[:] = twin.network.weights

    def act(self, explore: Floats, coin: Floats, restart: Floats) -> None:
        epsilon = max(LAST_EPSILON, 1 - (1 - LAST_EPSILON) * self.steps / EXPLORING_STEPS)
        action = np.where(explore < epsilon, coin < 0.5, self.greedy(self.state[:, None])[:, 0])
        after = cartpole.step(self.state, action)
        terminated = cartpole.fallen(after)  # the time limit is not stored: it ends no future
        row = self.replay[:, self.steps % REPLAY]
        row[:, :4], row[:, 4:8] = self.state / SCALE, after / SCALE
        row[:, 8], row[:, 9] = action, terminated
        over = terminated | (self.age + 1 == cartpole.TIME_LIMIT)
        self.state = np.where(over[:, None], restart, after)
        self.age = np.where(over, 0, self.age + 1)

    def swap_twins(self, where: Bools) -> None:
        """The first twin is the live one, which trains. In these seeds the other takes over."""
        if where.any():
            for first, other in zip(*(twin.arrays() for twin in self.twins), strict=True):
                first[where], other[where] = other[where], first[where]

    def target(self, after: Floats, terminated: Floats) -> Floats:
        chooser, scorer = self.recipe.chooser, self.recipe.scorer
        live = self.twins[0]
        needed = {chooser, scorer} | ({"live", "second"} if scorer == "min" else set())
        networks = {"live": live.network, "frozen": live.frozen, "second": self.twins[-1].network}
        unused = np.zeros((*terminated.shape, 2))  # a network that has no say is not run
        q = {name: net(after) if name in needed else unused for name, net in networks.items()}
        value = scorers.next_value(**q, chooser=chooser, scorer=scorer)
        return td3.one_step_target(np.ones_like(value), value, terminated, gamma=self.recipe.gamma)

    def update(self, batch: Floats) -> None:
        """One step down the mean of (Q(s, a) − y)²."""
        live, action = self.twins[0], batch[..., 8].astype(int)
        y = self.target(batch[..., 4:8], batch[..., 9])
        activations = live.network.forward(batch[..., :4])
        q = activations[-1]
        error = value_of(action, q) - y
        d_q = (2 / BATCH * error)[..., None] * (action[..., None] == (0, 1))
        live.adam.descend(clip_norm(live.network.gradient(activations, d_q), LONGEST_GRADIENT))
        self.largest_q = np.maximum(self.largest_q, np.abs(q).max(axis=(1, 2)))

    def test(self) -> Generator[None, None, Test]:
        """Plays greedy episodes from fresh starts, and yields after each tick of them."""
        rngs = [np.random.default_rng([seed, 2, self.steps]) for seed in self.seeds]
        state = start = np.array([cartpole.starts(rng, TEST_EPISODES) for rng in rngs])
        lengths, standing = np.zeros(state.shape[:-1], int), np.ones(state.shape[:-1], bool)
        actions: list[Ints] = []
        while standing.any() and len(actions) < cartpole.TIME_LIMIT:
            actions.append(self.greedy(state))
            state = np.where(standing[..., None], cartpole.step(state, actions[-1]), state)
            lengths += standing
            standing = ~cartpole.fallen(state)
            yield
        firsts = zip(np.array(actions)[..., 0].T, lengths[:, 0], strict=True)
        pushes = ["".join(map(str, first[:length].tolist())) for first, length in firsts]
        return Test(lengths.mean(axis=1), self.largest_q, start[:, 0], pushes)


class Run:
    """A learner and its tests so far: one at step 0, and one every `TEST_EVERY` steps."""

    def __init__(self, recipe: Recipe, seeds: Sequence[int]) -> None:
        self.learner = Learner(recipe, seeds)
        self.tests: list[Test] = []

    def reach(self, test: int) -> Generator[None]:
        """Works until that test is done. It may be abandoned at any yield, and begun again."""
        while (done := len(self.tests)) <= test:
            if self.learner.steps < done * TEST_EVERY:
                self.learner.step()
                yield
            else:
                result = yield from self.learner.test()
                if len(self.tests) == done:  # or else another caller has got there first
                    self.tests.append(result)
                    self.learner.largest_q = np.zeros_like(result.largest_q)


def final_score(returns: Floats) -> Floats:
    """The mean of the last quarter of the tests, which are on the last axis from step 0 on."""
    quarter = max(1, (returns.shape[-1] - 1) // 4)
    return np.asarray(returns[..., -quarter:].mean(axis=-1))
