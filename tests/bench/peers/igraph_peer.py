"""igraph's edge betweenness on a DIMACS graph, from the vertices in FILE.sources.

Prints the total over all arcs, then the seconds taken after the imports.

usage: igraph_peer.py FILE
"""
import sys
import time

import igraph
import pandas as pd

path = sys.argv[1]
start = time.perf_counter()
arcs = pd.read_csv(path, sep=" ", skiprows=1, names=["a", "tail", "head", "weight"])
sources = pd.read_csv(path + ".sources", names=["vertex"])["vertex"].tolist()
graph = igraph.Graph(edges=arcs[["tail", "head"]].to_numpy(), directed=True)
total = sum(graph.edge_betweenness(weights=arcs["weight"].astype(float).tolist(), sources=sources))
print(f"{total}\nseconds {time.perf_counter() - start}")
