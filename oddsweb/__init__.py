"""The site: one view for every calculator, and one renderer for each format."""

import os

VERSION = "1.0.0"

# NumPy's threads would only fight the other workers for cores, over very small matrices.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
