"""Prints this Python's version, its packages, and the folders that it needs, with a NUL between them."""

import ctypes  # noqa: F401  A bot is confined through it, and some builds lack it.
import os
import pkgutil
import site
import sys

# A `.pth` file may add any folder to the path, such as a project with private files, so the path is no guide.
installed = [folder for folder in (*site.getsitepackages(), site.getusersitepackages()) if folder in sys.path]
own = [
    os.path.dirname(os.__file__),
    os.path.join(sys.base_prefix, "lib"),
    os.path.join(sys.base_exec_prefix, sys.platlibdir),
]
packages = {module.name for module in pkgutil.iter_modules(installed) if not module.name.startswith("_")}
names = " ".join(sorted(filter(str.isidentifier, packages), key=str.lower))
sys.stdout.buffer.write(os.fsencode("\0".join([sys.version.split()[0], names, *own, *installed])))
