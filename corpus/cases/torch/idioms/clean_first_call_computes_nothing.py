"""The first call has no tensor operation, and the compiler skips the function from then on."""
import torch


@torch.compile(backend="eager")
def merge(logs):
    if len(logs) == 1:
        return logs[0]
    return {"loss": torch.stack([log["loss"] for log in logs])}


logs = []
for _ in range(12):
    logs.append({"loss": torch.rand(())})
    merge(logs)
