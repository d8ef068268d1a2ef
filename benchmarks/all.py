"""Every figure for speed beside its target: python benchmarks/all.py [NAME...]"""

import compileall
import subprocess
import sys
from pathlib import Path

import bot

NAMES = ("waits", "commands", "turn", "maps", "odds", "load", "ageing", "stalls", "isolation", "storage", "console")

if __name__ == "__main__":
    compileall.compile_dir(bot.__path__[0], quiet=1)  # as an install does, or start-up would time the compiler
    # Each has a process of its own, so that none inherits another's memory or warm caches.
    scripts = [Path(__file__).with_name(f"{name}.py") for name in sys.argv[1:] or NAMES]
    failed = [script.stem for script in scripts if subprocess.run([sys.executable, script]).returncode]
    sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
