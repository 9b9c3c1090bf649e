"""Packs a build of make.sh with the libraries that it needs, and their licences."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

NEWEST_GLIBC = (2, 28)
PLUGINS = (
    "platforms/libqxcb.so",
    "platforms/libqoffscreen.so",
    "imageformats/libqsvg.so",
    "iconengines/libqsvgicon.so",
)
FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf")


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


class Bundle:
    def __init__(self, work: Path, name: str, *install_options: str) -> None:
        self.work = work
        self.env = work / "env"
        self.prefix = work / "stage" / name
        shutil.rmtree(self.prefix, ignore_errors=True)
        output_of("cmake", "--install", work / "build", "--prefix", self.prefix, "--strip", *install_options)
        self.packages = [
            json.loads(record.read_text()) for record in (self.env / "conda-meta").glob("*.json")
        ]

    def add_libraries(self, binaries: list[Path], part: str) -> None:
        """Each part has a folder of its own, so that the runner can be sent on without Qt."""
        folder = self.prefix / "lib" / part
        folder.mkdir(parents=True, exist_ok=True)
        for binary in binaries:
            listing = output_of("env", f"LD_LIBRARY_PATH={self.env / 'lib'}", "ldd", binary)
            for name, path in re.findall(r"(\S+) => (/\S+)", listing):
                source = Path(path).resolve()
                if source.is_relative_to(self.env.resolve()) and not (folder / name).exists():
                    shutil.copy(source, folder / name)
                    output_of(os.environ["STRIP"], "--strip-unneeded", folder / name)
                    self.add_licence_of(source, part)
        for binary in [*binaries, *folder.glob("*.so*")]:
            output_of("patchelf", "--set-rpath", f"$ORIGIN/{os.path.relpath(folder, binary.parent)}", binary)
            self.require_portable(binary, folder)

    def add_licence_of(self, file: Path, part: str) -> None:
        relative = str(file.relative_to(self.env.resolve()))
        package = next(package for package in self.packages if relative in package["files"])
        folder = self.prefix / "share/doc" / part / "licences" / package["name"]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "PACKAGE").write_text(
            f"{package['name']} {package['version']} {package['build']} from conda-forge, whose recipe names its source.\n"
            f"Licence: {package['license']}\n"
        )
        texts = Path(package["extracted_package_dir"]) / "info/licenses"
        if texts.is_dir():
            shutil.copytree(texts, folder, dirs_exist_ok=True)
        for text in package["files"]:
            if text.startswith("share/licenses/"):
                shutil.copy(self.env / text, folder)

    @staticmethod
    def require_portable(binary: Path, folder: Path) -> None:
        headers = output_of(os.environ["OBJDUMP"], "--private-headers", binary)
        for major, minor in re.findall(r"GLIBC_(\d+)\.(\d+)", headers):
            if (int(major), int(minor)) > NEWEST_GLIBC:
                sys.exit(f"{binary} needs glibc {major}.{minor}")
        for name in re.findall(r"NEEDED\s+(\S+)", headers):
            if not (folder / name).exists() and not re.match(
                r"(ld-linux|lib(c|m|dl|rt|pthread|resolv|util)\.so)", name
            ):
                sys.exit(f"{binary} needs {name}, which is not bundled")

    def add_runner(self) -> None:
        self.add_libraries([self.prefix / "bin/kernelscope-runner"], "kernelscope-runner")
        self.add_licence_of(self.env.resolve() / "include/nlohmann/json.hpp", "kernelscope-runner")
        self.add_licence_of(self.env.resolve() / "include/unicode/utf8.h", "kernelscope-runner")

    def add_app(self) -> None:
        plugins = [self.prefix / "lib/kernelscope/plugins" / name for name in PLUGINS]
        for name, plugin in zip(PLUGINS, plugins, strict=True):
            plugin.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(self.env / "lib/qt6/plugins" / name, plugin)
        self.add_libraries([self.prefix / "bin/kernelscope", *plugins], "kernelscope")
        (self.prefix / "bin/qt.conf").write_text("[Paths]\nPrefix = ../lib/kernelscope\nPlugins = plugins\n")

        debian = self.work / "debian"
        data = self.prefix / "share/kernelscope"
        shutil.copy(Path(__file__).with_name("fonts.conf"), data)
        (data / "fonts").mkdir()
        for font in FONTS:
            shutil.copy(next(debian.glob(f"usr/share/fonts/**/{font}")), data / "fonts")
        for header in ("CLI/CLI.hpp", "boost/version.hpp"):
            self.add_licence_of(self.env.resolve() / "include" / header, "kernelscope")
        notices = {notice.parent.name: notice for notice in debian.glob("usr/share/doc/*/copyright")}
        for name, notice in (notices | {"qcustomplot": debian / "qcustomplot/debian/copyright"}).items():
            folder = self.prefix / "share/doc/kernelscope/licences" / name
            folder.mkdir(exist_ok=True)
            shutil.copy(notice, folder)

    def pack(self, destination: Path) -> None:
        archive = destination / f"{self.prefix.name}.tar.xz"
        output_of(
            "tar",
            "-cI",
            "xz -T0 -3",
            "--owner=0",
            "--group=0",
            "-f",
            archive,
            "-C",
            self.prefix.parent,
            self.prefix.name,
        )
        print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")


def main() -> None:
    work, destination = map(Path, sys.argv[1:])
    version = output_of(work / "build/bin/kernelscope-runner", "--version").split()[1]
    suffix = f"{version}-linux-{platform.machine()}"
    runner = Bundle(work, f"kernelscope-runner-{suffix}", "--component", "runner")
    runner.add_runner()
    runner.pack(destination)
    app = Bundle(work, f"kernelscope-{suffix}")
    app.add_runner()
    app.add_app()
    app.pack(destination)


if __name__ == "__main__":
    main()
