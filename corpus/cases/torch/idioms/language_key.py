import torch

adapters = {k: torch.ones(3) for k in "en de fr es it pt".split()}
@torch.compile(backend="eager")
def adapt(x, language):
    return x * adapters[language]
for language in ["en", "de", "fr", "es", "it", "pt"]:
    adapt(torch.ones(3), language)  # expect: RT101
