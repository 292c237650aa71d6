"""scikit-image on a friction grid: the cost surface from one cell, or the matrix of FILE.sites.

Prints the sum of the costs, then the seconds taken after the imports.

usage: skimage_peer.py FILE [ROW,COL]
"""
import os
import sys
import time

import numpy as np
from skimage.graph import MCP_Geometric

CELL_METRES = 30


def parse_cell(text: str) -> tuple[int, int]:
    row, col = text.split(",")
    return int(row) - 1, int(col) - 1


path, *source = sys.argv[1:]
start = time.perf_counter()
solver = MCP_Geometric(np.loadtxt(path, skiprows=6))
if source:
    costs, _ = solver.find_costs([parse_cell(source[0])])
    np.savetxt(os.devnull, CELL_METRES * costs, fmt="%.3f")
    total = costs.sum()
else:
    with open(path + ".sites") as file:
        sites = [parse_cell(line) for line in file]
    total = 0
    for origin in sites:
        costs, _ = solver.find_costs([origin], sites)
        total += sum(costs[destination] for destination in sites)
print(CELL_METRES * total)
print("seconds", time.perf_counter() - start)
