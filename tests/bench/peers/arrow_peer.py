"""Arrow reads a street table, and SciPy finds all distances from its first row's start.

Prints their sum, then the seconds taken after the imports.

usage: arrow_peer.py FILE
"""
import sys
import time

import numpy as np
import pandas as pd
from pyarrow import csv
from scipy.sparse import csgraph, csr_array

start = time.perf_counter()
streets = csv.read_csv(sys.argv[1], convert_options=csv.ConvertOptions(include_columns=["u", "v", "length"]))
vertices, ids = pd.factorize(np.append(streets["u"], streets["v"]))
tails, heads = np.split(vertices, 2)
graph = csr_array((streets["length"].to_numpy(), (tails, heads)), shape=(ids.size, ids.size))
distance = csgraph.dijkstra(graph, indices=tails[0])
print(distance.sum(where=np.isfinite(distance)))
print("seconds", time.perf_counter() - start)
