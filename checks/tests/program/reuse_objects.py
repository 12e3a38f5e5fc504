"""A compiler launcher for the tests that build a copy of Parseval, which would take longer than all the others.

What a copy can get wrong is its paths, its definitions and its links. So a source that the build under test has compiled is
only preprocessed, and that build's object stands in for it.
"""

import shutil
import subprocess
import sys

from support import BUILD

if __name__ == "__main__":
    command = sys.argv[1:]
    at = command.index("-o") + 1
    wanted = command[at]
    made = next(BUILD.glob("*/CMakeFiles/" + wanted.rpartition("CMakeFiles/")[2]), None) if "/parseval_" in wanted else None
    status = subprocess.run(command + (["-E"] if made else []), check=False).returncode
    if made and status == 0:
        shutil.copy(made, wanted)
    sys.exit(status)
