"""Small programs put together at random, whose verdict is compared with a real run.

A program repeats something (loops.py), makes a value in each round (values.py), hands it on (passing.py) and
calls a traced function with it (tracers.py). No part says whether it is a hazard: only the oracle knows.
"""
