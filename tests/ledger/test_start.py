import subprocess
import sys


def test_the_ledger_loads_without_numpy_and_leaves_it_importable():
    program = "import sys, companion.table.campaign; print('numpy' in sys.modules); import numpy; print(numpy.int8(3))"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["False", "3"]
