"""pandana's contraction hierarchy on a DIMACS graph and the queries in FILE.p2p.

Prints the routes' total cost, then the seconds taken after the imports.

usage: pandana_peer.py FILE
"""
import os
import sys
import time

import pandas as pd
from pandana import Network

NO_ROUTE = 4e6  # pandana answers 2^32 - 1 thousandths

path = sys.argv[1]
real_output = os.dup(1)
os.dup2(2, 1)  # pandana reports its progress on standard output
start = time.perf_counter()
arcs = pd.read_csv(path, sep=" ", skiprows=1, names=["a", "tail", "head", "weight"])
queries = pd.read_csv(path + ".p2p", sep=" ", skiprows=1, names=["q", "source", "target"])
with open(path) as file:
    nowhere = pd.Series(0.0, index=range(1, int(file.readline().split()[2]) + 1))
# It keeps whole thousandths, rounded down, so this gives it our whole weights exactly.
weights = (arcs[["weight"]] + 0.5) / 1000
network = Network(nowhere, nowhere, arcs["tail"], arcs["head"], weights, twoway=False)
costs = network.shortest_path_lengths(queries["source"], queries["target"])
total = sum(round(cost * 1000) for cost in costs if cost < NO_ROUTE)
os.write(real_output, f"{total}\nseconds {time.perf_counter() - start}\n".encode())
