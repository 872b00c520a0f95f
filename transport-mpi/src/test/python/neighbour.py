"""A program beside Tutti's ranks. Usage: neighbour.py split|late"""
import sys
import time

from mpi4py import MPI

if sys.argv[1] == "split":
    own = MPI.COMM_WORLD.Split(color=0)
    print(f"python sums to {own.allreduce(1)}\n", end="")
else:
    # Tutti's ranks wait for a duplicate that never comes.
    time.sleep(16)
    MPI.COMM_WORLD.Abort(3)
