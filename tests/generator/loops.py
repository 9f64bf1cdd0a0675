"""Ways to repeat `$body` `$n` times, with a Python int `i` that is different in each round."""

LOOPS = {
    "range": """
        for i in range($n):
            $body
    """,
    "range with a step": """
        for i in range(2, 2 + 3 * $n, 3):
            $body
    """,
    "constant bound": """
        EPOCHS = $n
        for i in range(1, EPOCHS + 1):
            $body
    """,
    "reversed": """
        for i in reversed(range($n)):
            $body
    """,
    "while": """
        i = 0
        while i < $n:
            $body
            i += 1
    """,
    "while with a break": """
        i = 0
        while True:
            i += 1
            $body
            if i >= $n:
                break
    """,
    "count": """
        for i in itertools.count():
            if i == $n:
                break
            $body
    """,
    "enumerate": """
        for i, row in enumerate(np.ones(($n, 2))):
            $body
    """,
    "zip": """
        for i, row in zip(range($n), np.ones(($n, 2))):
            $body
    """,
    "list of a range": """
        rounds = [k + 1 for k in range($n)]
        for i in rounds:
            $body
    """,
    "outer of two": """
        for i in range($n):
            for repeat in range(2):
                $body
    """,
    "inner of two": """
        for repeat in range(2):
            for i in range($n):
                $body
    """,
    "running counter": """
        i = 0
        for row in np.ones(($n, 2)):
            $body
            i = i + 1
    """,
    "argparse default": """
        parser = argparse.ArgumentParser()
        parser.add_argument("--epochs", type=int, default=$n)
        options = parser.parse_args()
        for i in range(options.epochs):
            $body
    """,
    "settings object": """
        @dataclasses.dataclass
        class Schedule:
            epochs: int = $n

        def train(schedule):
            for i in range(schedule.epochs):
                $body

        train(Schedule())
    """,
    "generator": """
        def rounds(count):
            for k in range(count):
                yield k

        for i in rounds($n):
            $body
    """,
    "comprehension": """
        def one_round(i):
            $body

        results = [one_round(k) for k in range($n)]
    """,
    "map": """
        def one_round(i):
            $body

        results = list(map(one_round, range($n)))
    """,
    "counter in an attribute": """
        class Session:
            def __init__(self):
                self.rounds = 0

            def advance(self):
                self.rounds += 1
                i = self.rounds
                $body

        session = Session()
        for _ in range($n):
            session.advance()
    """,
    "hook of a base class": """
        class Runner:
            def run(self, epochs):
                for epoch in range(epochs):
                    self.on_epoch(epoch)

        class Experiment(Runner):
            def on_epoch(self, i):
                $body

        Experiment().run($n)
    """,
    "try and with": """
        for i in range($n):
            try:
                with contextlib.nullcontext():
                    $body
            except KeyboardInterrupt:
                break
    """,
    "after the loop": """
        for i in range($n):
            pass
        $body
    """,
    "first round only": """
        for i in range($n):
            if i == 0:
                $body
    """,
}

# A loop of unknown length has no bound and rightly warns, so only these are also tried with few rounds.
EVIDENT_LENGTH = {
    "range",
    "range with a step",
    "constant bound",
    "reversed",
    "outer of two",
    "inner of two",
    "argparse default",
    "settings object",
    "generator",
    "comprehension",
    "hook of a base class",
}

TENSORFLOW_LOOPS = {
    "enumerate a dataset": """
        dataset = tf.data.Dataset.from_tensor_slices(tf.ones([2 * $n, 2])).batch(2)
        for i, batch in enumerate(dataset):
            $body
    """,
    "keras callback": """
        class Monitor(keras.callbacks.Callback):
            def on_epoch_end(self, i, logs=None):
                $body

        network = keras.Sequential([keras.layers.Dense(1)])
        network.compile(optimizer="sgd", loss="mse")
        network.fit(np.ones((2, 2)), np.ones((2, 1)), epochs=$n, callbacks=[Monitor()], verbose=0)
    """,
}
