"""The programs behind scripts/score and scripts/benchmark."""
