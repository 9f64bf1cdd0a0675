"""The programs behind scripts/score, scripts/differential and scripts/benchmark."""
