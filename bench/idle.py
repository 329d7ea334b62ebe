"""What listening costs while nobody speaks: every node of the Nav2 profile, with no simulator, on a private domain."""

import argparse
import os
from tempfile import TemporaryDirectory

import psutil

from bench.sound import Room
from bench.usage import cpu_s, memory_mb
from car1_app.domains import claim_private_domain
from car1_app.session import open_session
from car1_app.settings import graph_settings
from car1_llm.speaking.synthesis_queue import REST_AFTER_S

REPLY_S = 15.0
BLOCK_S = 0.04  # as the page sends
QUESTIONS = ("what time is it", "现在几点了")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    duration_s = parser.parse_args().seconds
    domain, lock = claim_private_domain()
    os.environ["ROS_DOMAIN_ID"] = str(domain)
    given = {"config": "nav2", "network": False, "microphone": "off", "loudspeaker": "off", "no_llm": True}
    with (
        lock,
        TemporaryDirectory() as data_dir,
        open_session(graph_settings({**given, "data_dir": data_dir}), isolated=True) as session,
    ):
        room = Room(session, BLOCK_S)
        for question in QUESTIONS:
            session.robot.say(question).wait()
            room.pause(REPLY_S)
        talking_mb = memory_mb(session)
        room.pause(REST_AFTER_S + REPLY_S)
        before_s = cpu_s(session)
        room.pause(duration_s)
        shares = {name: (spent_s - before_s[name]) / duration_s for name, spent_s in cpu_s(session).items()}
        idle_mb = memory_mb(session)
        own_mb = psutil.Process().memory_full_info().pss / 1e6

    print("| process | of a core | MB | MB just after a reply in each language |\n|---|---|---|---|")
    for name, share in shares.items():
        print(f"| {name} | {share:.1%} | {idle_mb[name]:.0f} | {talking_mb[name]:.0f} |")
    print(f"| their parent, here the benchmark | | {own_mb:.0f} | {own_mb:.0f} |")
    totals_mb = " | ".join(f"{own_mb + sum(part.values()):.0f}" for part in (idle_mb, talking_mb))
    print(f"| all | {sum(shares.values()):.1%} | {totals_mb} |")


if __name__ == "__main__":
    main()
