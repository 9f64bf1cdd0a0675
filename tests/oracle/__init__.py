"""The oracle runs programs under the real frameworks, and says whether their labels are true.

for case, seen in zip(cases, observe([case.files for case in cases])):
    seen.output   # what the program printed, with the frameworks' warnings and any traceback
"""

from oracle.labels import doubts
from oracle.observation import RETRACES_AT, Observation, observe

__all__ = ["RETRACES_AT", "Observation", "doubts", "observe"]
