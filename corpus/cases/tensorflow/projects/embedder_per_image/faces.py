
from zoo import backbone
class Index:
    def __init__(self):
        self.items = {}
    @staticmethod
    def embed(x):
        return backbone().predict(x, verbose=0)
    def add(self, name, x):
        self.items[name] = self.embed(x)
