"""Prints the licences of the crates in a release, and of the npm packages in the folders named."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


class Package(NamedTuple):
    name: str
    licence: str
    folder: Path


def output(command: str, *more: str) -> str:
    return subprocess.check_output([*command.split(), *more], text=True)


def crates() -> Iterator[Package]:
    tree = output("cargo tree --locked --workspace --edges normal,no-proc-macro --prefix none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    for crate in json.loads(output("cargo metadata --locked --format-version 1"))["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if crate["source"] and name in linked:
            yield Package(name, crate["license"], Path(crate["manifest_path"]).parent)


def npm_packages(root: Path) -> Iterator[Package]:
    for path, package in json.loads((root / "package-lock.json").read_text())["packages"].items():
        if path and (root / path).is_dir():
            name = path.rpartition("node_modules/")[2]
            yield Package(f"{name} v{package['version']}", package["license"], root / path)


def notices(folder: Path) -> set[str]:
    """Those in folders below count too, since a crate may carry a C library."""
    files = (file for file in folder.rglob("*") if NOTICE.match(file.name) and file.is_file())
    return {file.read_text(errors="replace").strip() for file in files if file.suffix not in (".rs", ".js")}


def main() -> None:
    packages = [*crates(), *(package for root in sys.argv[1:] for package in npm_packages(Path(root)))]
    holders: defaultdict[str, list[str]] = defaultdict(list)
    print("Botyard is built from these packages. The licence files that they carry follow.\n")
    for package in sorted(packages):
        print(f"{package.name}: {package.licence}")
        for text in sorted(notices(package.folder)):
            holders[text].append(package.name)
    for text, names in holders.items():
        print(f"\n{'=' * 80}\n{', '.join(names)}\n{'=' * 80}\n\n{text}")


if __name__ == "__main__":
    main()
