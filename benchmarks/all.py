"""Every figure for speed beside its target: python benchmarks/all.py [NAME...]"""

import subprocess
import sys
from pathlib import Path

NAMES = ("waits", "commands", "turn", "maps", "odds", "load", "ageing", "stalls", "console")

if __name__ == "__main__":
    # Each has a process of its own, so that none inherits another's memory or warm caches.
    scripts = [Path(__file__).with_name(f"{name}.py") for name in sys.argv[1:] or NAMES]
    failed = [script.stem for script in scripts if subprocess.run([sys.executable, script]).returncode]
    sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
