"""How each side's programs are built, and what they need to run."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import machine
from .processes import Failure, Program, Unavailable
from .settings import SOURCES, Settings

DPCPP_PACKAGES = ["dpcpp_linux-64=2025.3.2", "intel-opencl-rt"]
DPCPP_DRIVER = "lib/intel-ocl-cpu/libintelocl.so"


def bench_sources(kernels: str) -> list[Path]:
    shared = ["main.cpp", "problems.cpp", "texture_problems.cpp"]
    return [*(SOURCES / name for name in shared), *sorted(SOURCES.glob(kernels))]


@dataclass(frozen=True)
class Toolchain:
    compiler: Program
    flags: Sequence[str]
    # Those that its programs run with.
    variables: dict[str, str]

    def arguments(self, sources: Sequence[Path], output: Path, *flags: str) -> list[str | Path]:
        return ["-std=c++17", "-O3", *self.flags, *flags, *sources, "-o", output]

    def build(self, sources: Sequence[Path], output: Path) -> Program:
        newest = max(path.stat().st_mtime for path in [*sources, *SOURCES.glob("*.hpp")])
        if not output.exists() or output.stat().st_mtime < newest:
            print(f"building {output}", file=sys.stderr)
            self.compiler.output(*self.arguments(sources, output))
        return Program(output, self.variables)


def scythe_variables(settings: Settings) -> dict[str, str]:
    libraries = [str(settings.build / "lib"), *filter(None, [os.getenv("LD_LIBRARY_PATH")])]
    variables = {"LD_LIBRARY_PATH": ":".join(libraries)}
    if settings.gpu:
        machine.require_gpu()
        return variables | {"ONEAPI_DEVICE_SELECTOR": "cuda:0"}
    machine.require(settings.level)
    return variables | {
        "ONEAPI_DEVICE_SELECTOR": "native_cpu:*",
        "SCYTHE_CPU_PATH": "tuned",
        "SCYTHE_CPU_TARGET": settings.level,
    }


def refresh(settings: Settings, target: str) -> None:
    """A packed folder has its programs already."""
    if (settings.build / "CMakeCache.txt").exists():
        print(f"bringing {target} up to date", file=sys.stderr)
        Program("cmake").output("--build", settings.build, "--target", target)


def built_program(settings: Settings, name: str, **variables: str) -> Program:
    """One of those in CMakeLists.txt."""
    program = Program(settings.build / "bench" / name, scythe_variables(settings) | variables)
    refresh(settings, name)
    if not Path(program.path).exists():
        raise Failure(f"{settings.build} is not a build of Scythe; run scripts/build.sh first")
    return program


def scythe(settings: Settings) -> Toolchain:
    refresh(settings, "scythe-toolchain")
    compiler = settings.build / "bin" / "scythe++"
    if not compiler.exists():
        raise Unavailable(f"{settings.build} has no compiler")
    return Toolchain(Program(compiler), ["-fsycl"], scythe_variables(settings))


def find_dpcpp(settings: Settings) -> Path:
    """Its runtime is enough where the peer's program was built elsewhere."""
    prefix = settings.dpcpp or settings.build / "bench" / "dpcpp"
    if (prefix / DPCPP_DRIVER).exists():
        return prefix
    if settings.dpcpp:
        raise Failure(f"{prefix} has no {DPCPP_DRIVER}; --dpcpp takes the prefix of DPC++")
    try:
        Program("micromamba").output("create", "-yp", prefix, "-c", "conda-forge", *DPCPP_PACKAGES)
    except Failure as failure:
        raise Unavailable(f"DPC++ did not install ({failure}); or name it with --dpcpp") from None
    return prefix


def dpcpp(settings: Settings) -> Toolchain:
    level = machine.require(settings.level)
    prefix = find_dpcpp(settings)
    accurate = ["-fp-model=precise", "-ffp-contract=fast", "-Wno-overriding-option"]
    # Its syclcompat is deprecated.
    flags = ["-fsycl", "-Wno-deprecated-declarations", "-isystem", str(prefix / "include")]
    return Toolchain(
        Program(prefix / "bin" / "icpx"),
        flags + (["-fp-model=fast"] if settings.fast else accurate),
        {
            "LD_LIBRARY_PATH": f"{prefix / 'lib'}:{(prefix / DPCPP_DRIVER).parent}",
            # Khronos' loader reads the first, and ocl-icd the second.
            "OCL_ICD_FILENAMES": str(prefix / DPCPP_DRIVER),
            "OCL_ICD_VENDORS": str(prefix / DPCPP_DRIVER),
            "ONEAPI_DEVICE_SELECTOR": "opencl:cpu",
            "CL_CONFIG_CPU_TARGET_ARCH": level.dpcpp,
        },
    )


def nvcc(settings: Settings) -> Toolchain:
    flags = [f"-arch={settings.arch}", "--extended-lambda"]
    return Toolchain(Program("nvcc"), flags + ["--use_fast_math"] * settings.fast, {})
