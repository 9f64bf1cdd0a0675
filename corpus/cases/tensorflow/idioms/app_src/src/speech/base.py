class Base:
    epochs = 2
    def fit(self):
        for epoch in range(self.epochs):
            self.on_epoch(epoch=epoch)
