"""pip's build, for machines with no ROS: it runs colcon's CMake project against ROS 2 Jazzy from PyPI."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, setup
from setuptools.command.install import install

ROOT = Path(__file__).parent.resolve()


def requirements(name: str) -> list[str]:
    lines = (ROOT / "requirements" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


class InstallWithCMake(install):
    def run(self) -> None:
        import ament_package

        ros_prefix = str(Path(ament_package.__file__).parents[4])
        environment = {**os.environ, "AMENT_PREFIX_PATH": ros_prefix, "CMAKE_PREFIX_PATH": ros_prefix}
        prefix = Path(self.install_data).resolve()
        options = {
            "CMAKE_INSTALL_PREFIX": prefix,
            "PYTHON_INSTALL_DIR:INTERNAL": os.path.relpath(self.install_lib, prefix),
            "PYTHON_EXECUTABLE": sys.executable,
            "Python3_EXECUTABLE": sys.executable,
            "BUILD_TESTING": "OFF",
            "CAR1_WHEEL": "ON",
        }
        for source in (ROOT, ROOT / "cmake" / "tf2_msgs", ROOT / "cmake" / "nav2_msgs"):
            with TemporaryDirectory() as build:
                configure = ["-S", source, "-B", build, "-GNinja", *(f"-D{k}={v}" for k, v in options.items())]
                subprocess.run(["cmake", *configure], env=environment, check=True)
                subprocess.run(["cmake", "--build", build, "--target", "install"], env=environment, check=True)
        # ament describes each generated package as a distribution of its own, and one has this one's name.
        for description in Path(self.install_lib).glob("*.egg-info"):
            shutil.rmtree(description)
        super().run()


class CompiledDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


if "ROS_DISTRO" in os.environ:
    sys.exit(
        f"ROS 2 {os.environ['ROS_DISTRO']} is sourced, and pip would install a second ROS over it. "
        "Run scripts/run, which builds car1 with colcon (docs/your-robot.md), or use a shell with no ROS sourced."
    )
if (sys.platform, platform.machine()) != ("linux", "x86_64"):
    sys.exit(
        f"ROS 2 has wheels for x86_64 Linux only, and this is {platform.machine()} {platform.system()}. "
        "On Arm Linux, install ROS 2 Humble or Jazzy, source it and run scripts/run, which builds with colcon. "
        "On Windows, use WSL 2. On macOS, use an Ubuntu virtual machine or the ros:jazzy container."
    )

setup(
    name="car1",
    version="0.1.0",
    description="Talk to a robot in Chinese or English: speech to validated intents to ROS 2 actions.",
    license="Apache-2.0",
    license_files=["LICENSE"],
    python_requires=">=3.10",
    packages=[],
    setup_requires=requirements("ros") + requirements("build"),
    install_requires=requirements("ros") + requirements("run"),
    extras_require={"test": requirements("test")},
    entry_points={"console_scripts": ["car1 = car1_app.command:main"]},
    cmdclass={"install": InstallWithCMake},
    distclass=CompiledDistribution,
)
