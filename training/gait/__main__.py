"""Train the gait policy on one core: clone the trot, then improve on it with PPO."""

import argparse
import time
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.distributions import Normal

from sim_bridge.leg_kinematics import Array
from sim_bridge.policy import SHIPPED_POLICY
from sim_bridge.proprioception import ACTION_SIZE, COMMAND, VELOCITY
from sim_bridge.trot import trot
from training.gait.arena import Arena
from training.gait.networks import Critic, PolicyNetwork

ROBOTS, HORIZON = 128, 32
DISCOUNT, GAE_DECAY, CLIP = 0.965, 0.85, 0.2
EPOCHS, MINIBATCHES = 3, 4
CRITIC_HEAD_START = 12  # rounds in which the cloned policy is left alone
FIRST_NOISE, LAST_NOISE = 0.25, 0.07
FIRST_KL, LAST_KL = 0.03, 0.006  # how far each round should move the policy


def eager_trot(observation: Array) -> Array:
    """The trot, asked for more than is wanted until it gets there. PPO is slow to find hard braking by itself."""
    observation = observation.copy()
    wanted = observation[:, COMMAND][:, :2]
    # The legs' estimate of velocity reads about a third low.
    wanted += (wanted - 1.4 * observation[:, VELOCITY]).clip(-0.5, 0.5)
    return trot(observation)


def clone_trot(policy: PolicyNetwork, arena: Arena) -> None:
    """Fit the trot's actions, in states that noisy actions lead to."""
    observations = []
    for _ in range(300):
        observations.append(arena.observe()[0])
        arena.step(eager_trot(observations[-1]) + FIRST_NOISE * torch.randn(ROBOTS, ACTION_SIZE).numpy())
    seen = torch.cat([torch.from_numpy(observation) for observation in observations])
    wanted, seen = torch.from_numpy(eager_trot(seen.numpy())).float(), seen.float()
    optimiser = torch.optim.Adam(policy.parameters(), 2e-3)
    for rows in torch.randint(len(seen), (2000, 256)):
        optimiser.zero_grad()
        nn.functional.mse_loss(policy(seen[rows]), wanted[rows]).backward()
        optimiser.step()


class Learner:
    def __init__(self, policy: PolicyNetwork, arena: Arena) -> None:
        self._policy, self._critic, self._arena = policy, Critic(), arena
        self._policy_optimiser = torch.optim.Adam(policy.parameters(), 2e-4, fused=True)
        self._critic_optimiser = torch.optim.Adam(self._critic.parameters(), 1e-3, fused=True)
        self._now = self._observe()
        self.mean_reward, self.falls = 0.0, 0

    def _observe(self) -> list[Tensor]:
        return [torch.from_numpy(part).float() for part in self._arena.observe()]

    @torch.no_grad()
    def gather(self, noise: float) -> list[Tensor]:
        """Observations, secrets, mean actions, actions, advantages and returns, a row for each step taken."""
        steps = []
        for _ in range(HORIZON):
            mean = self._policy(self._now[0])
            action = mean + noise * torch.randn_like(mean)
            outcome = [torch.from_numpy(part).float() for part in self._arena.step(action.double().numpy())]
            steps.append([*self._now, mean, action, *outcome])
            self._now = self._observe()
        seen, secrets, means, actions, rewards, fell, ran_out = map(torch.stack, zip(*steps, strict=True))
        self.mean_reward, self.falls = float(rewards.mean()), self.falls + int(fell.sum())
        values = torch.vstack([self._critic(seen, secrets), self._critic(*self._now)])
        going_on = DISCOUNT * (1 - fell - ran_out)
        advantages = rewards + DISCOUNT * ran_out * values[:-1] + going_on * values[1:] - values[:-1]
        for step in reversed(range(HORIZON - 1)):
            advantages[step] += GAE_DECAY * going_on[step] * advantages[step + 1]
        return [part.flatten(0, 1) for part in (seen, secrets, means, actions, advantages, advantages + values[:-1])]

    def improve(self, batch: list[Tensor], noise: float, wanted_kl: float | None) -> None:
        """One round of PPO. With no `wanted_kl`, only the critic learns."""
        for _ in range(EPOCHS):
            for rows in torch.randperm(ROBOTS * HORIZON).chunk(MINIBATCHES):
                seen, secrets, old_means, actions, advantages, returns = (part[rows] for part in batch)
                _descend(self._critic_optimiser, nn.functional.smooth_l1_loss(self._critic(seen, secrets), returns))
                if wanted_kl is None:
                    continue
                means = self._policy(seen)
                new, old = (Normal(centre, noise, validate_args=False) for centre in (means, old_means))
                ratio = (new.log_prob(actions) - old.log_prob(actions)).sum(-1).exp()
                # Squashed, so that the few falls do not drown the many small lessons in accuracy.
                advantages = torch.asinh((advantages - advantages.median()) / advantages.abs().median())
                gain = torch.min(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
                _descend(self._policy_optimiser, -gain.mean())
        if wanted_kl is not None:
            kl = float(torch.distributions.kl_divergence(old, new).detach().sum(-1).mean())
            self._policy_optimiser.param_groups[0]["lr"] *= 1.1 if kl < wanted_kl else 1 / 1.1


def _descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0)
    optimiser.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1500, help=f"of PPO, each of {ROBOTS * HORIZON} steps")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=SHIPPED_POLICY)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    policy, arena = PolicyNetwork(), Arena(ROBOTS, args.seed)
    clone_trot(policy, arena)
    learner = Learner(policy, arena)
    for round_number in range(1, args.rounds + 1):
        progress = round_number / args.rounds
        arena.kick_scale = min(0.5 + 2.5 * progress, 1.0)
        arena.use_quick_physics(progress < 0.75)
        noise = FIRST_NOISE * (LAST_NOISE / FIRST_NOISE) ** progress
        wanted_kl = FIRST_KL + progress**3 * (LAST_KL - FIRST_KL)
        learner.improve(learner.gather(noise), noise, wanted_kl if round_number > CRITIC_HEAD_START else None)
        if round_number % 50 == 0 or round_number == args.rounds:
            policy.export(args.out)
            print(
                f"round {round_number}: reward {learner.mean_reward:.4f}, {learner.falls} falls,"
                f" {time.process_time():.0f} s of CPU",
                flush=True,
            )
            learner.falls = 0


if __name__ == "__main__":
    main()
