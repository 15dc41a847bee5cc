"""Learns Connect Four against a random player, by policy gradient on a linear policy."""

import buccaneer
import numpy as np

GAMES, STEPS, RATE = 512, 2000, 0.02
rng = np.random.default_rng(0)
batch = buccaneer.Batch("connect-four", GAMES, seed=0)
rows = np.arange(GAMES)
own_seats = rows % 2
actions_count = batch.masks.shape[1]
weights = np.zeros((batch.observations[0].size + 1, actions_count))
# For each game, the change of weights that would make the learner's moves so far likelier.
traces = np.zeros((GAMES, *weights.shape), np.float32)
average = 0.5

for _ in range(STEPS):
    inputs = np.c_[batch.observations.reshape(GAMES, -1), np.ones(GAMES)]
    own = batch.seats == own_seats
    # The rival's logits are all 0, so it plays at random.
    logits = np.where(batch.masks, inputs @ weights * own[:, None], -np.inf)
    actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    surprise = np.eye(actions_count)[actions] - odds / odds.sum(axis=1, keepdims=True)
    traces[own] += inputs[own, :, None] * surprise[own, None, :]

    rewards, done = batch.step(actions)
    advantages = rewards[rows, own_seats][done] - average
    weights += RATE * np.tensordot(advantages, traces[done], axes=1)
    average += 0.001 * advantages.sum()
    traces[done] = 0

rival = buccaneer.Player("random")
scores = []
for seed in range(1000):
    game = buccaneer.Game("connect-four", seed=seed)
    while game.payoffs is None:
        if game.turn == seed % 2:
            logits = np.append(game.observation(), 1) @ weights
            game.play(
                game.every_move()[np.where(game.mask(), logits, -np.inf).argmax()]
            )
        else:
            game.play(rival.choose(game))
    scores.append(game.payoffs[seed % 2])
print(f"Score against random: {np.mean(scores):.1%}")
