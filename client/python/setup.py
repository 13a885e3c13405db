"""Adds the stubs to the package when it is built. pyproject.toml has the rest."""

import shutil
import subprocess
import sys
from importlib import metadata

from setuptools import setup
from setuptools.command.build_py import build_py

PROTOS = ["puzzled/v1/solver.proto", "puzzled/v1/plugin.proto", "puzzled/_details.proto"]


def has_grpcio_tools() -> bool:
    """pip installs them for the build, unless it is told to use what the system has."""
    return any(metadata.distributions(name="grpcio-tools"))


def protoc() -> list[str]:
    if has_grpcio_tools():
        return [sys.executable, "-m", "grpc_tools.protoc"]
    return ["protoc", f"--plugin=protoc-gen-grpc_python={shutil.which('grpc_python_plugin')}"]


def requirements() -> list[str]:
    """Stubs refuse to run on older libraries than those that they were made with."""
    if has_grpcio_tools():
        return [f"{name}>={metadata.version(name)}" for name in ("grpcio", "protobuf")]
    return ["grpcio>=1.49", "protobuf>=4.21"]


class BuildWithStubs(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        outputs = [f"--{kind}_out={self.build_lib}" for kind in ("python", "pyi", "grpc_python")]
        subprocess.run([*protoc(), "-Iproto", "-I.", *outputs, *PROTOS], check=True)


setup(cmdclass={"build_py": BuildWithStubs}, install_requires=requirements())
