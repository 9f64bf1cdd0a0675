"""Ways to hand a value on before the call, and ways to reach the traced function."""

from typing import NamedTuple


class Carrier(NamedTuple):
    """`statements` leave `$value` in the variable `$out`."""

    statements: str
    definitions: str = ""
    sorts: tuple[str, ...] = ()  # those that it can carry; none means all


class Route(NamedTuple):
    """`definitions` make `callee` a way to call `$callee`."""

    callee: str
    definitions: str


NUMERIC = ("number", "vector", "matrix")

CARRIERS = {
    "variable": Carrier("$out = $value"),
    "unpacking": Carrier("$out, unused = $value, i"),
    "starred unpacking": Carrier("first, *others = [i, $value]\n$out = others[0]"),
    "dict": Carrier('record = {"index": i, "item": $value}\n$out = record["item"]'),
    "dict.get": Carrier('extras = {}\nextras["item"] = $value\n$out = extras.get("item")'),
    "list": Carrier("pending = []\npending.append($value)\n$out = pending[-1]"),
    "both branches": Carrier("if i % 2:\n    $out = $value\nelse:\n    $out = $value"),
    "overwritten": Carrier("$out = i\n$out = $value"),
    "walrus": Carrier("if ($out := $value) is None:\n    raise ValueError"),
    "function": Carrier("$out = checked($value)", "def checked(item):\n    return item"),
    "keyword": Carrier("$out = pick(item=$value, other=i)", "def pick(other=0, item=None):\n    return item"),
    "*args": Carrier("$out = last(i, $value)", "def last(*items):\n    return items[-1]"),
    "**kwargs": Carrier("$out = option(item=$value)", 'def option(**options):\n    return options["item"]'),
    "two results": Carrier("tag, $out = tagged(i, $value)", "def tagged(tag, item):\n    return tag, item"),
    "closure": Carrier("$out = later($value)()", "def later(item):\n    return lambda: item"),
    "yield": Carrier("$out = next(once($value))", "def once(item):\n    yield item"),
    "global": Carrier(
        "publish($value)\n$out = current()",
        """
        latest = None

        def publish(item):
            global latest
            latest = item

        def current():
            return latest
        """,
    ),
    "attribute": Carrier(
        "state.update($value)\n$out = state.item",
        """
        class State:
            def update(self, item):
                self.item = item

        state = State()
        """,
    ),
    "property": Carrier(
        "$out = Holder($value).item",
        """
        class Holder:
            def __init__(self, item):
                self._item = item

            @property
            def item(self):
                return self._item
        """,
    ),
    "dataclass": Carrier(
        "$out = Sample(index=i, item=$value).item",
        "@dataclasses.dataclass\nclass Sample:\n    index: int\n    item: object",
    ),
    "named tuple": Carrier(
        "$out = Entry(i, $value).item", "class Entry(typing.NamedTuple):\n    index: int\n    item: object"
    ),
    "arithmetic": Carrier("$out = $value * 2 + 1", sorts=NUMERIC),
    "np.asarray": Carrier("$out = np.asarray($value)", sorts=NUMERIC),
    "np.sum": Carrier("$out = np.sum($value) * np.ones(2)", sorts=("vector",)),
    "float": Carrier("$out = float($value)", sorts=("number",)),
}

TENSORFLOW_CARRIERS = {
    "convert_to_tensor": Carrier("$out = tf.convert_to_tensor($value)", sorts=NUMERIC),
    "converting helper": Carrier(
        "$out = as_tensor($value)",
        "def as_tensor(item):\n    return item if tf.is_tensor(item) else tf.constant(item)",
        NUMERIC,
    ),
    "through a tensor": Carrier("$out = tf.cast($value, tf.float32).numpy()", sorts=NUMERIC),
}

ROUTES = {
    "helper": Route("run_step", "def run_step(x, value):\n    return $callee(x, value)"),
    "forwarding": Route("forward", "def forward(*args, **kwargs):\n    return $callee(*args, **kwargs)"),
    "lambda": Route("invoke", "invoke = lambda x, value: $callee(x, value)"),
    "partial": Route(
        "bound",
        """
        def with_label(label, x, value):
            return $callee(x, value)

        bound = functools.partial(with_label, "train")
        """,
    ),
    "registry": Route(
        'TASKS["train"]',
        """
        def train_task(x, value):
            return $callee(x, value)

        TASKS = {"train": train_task}
        """,
    ),
    "decorator": Route(
        "logged_step",
        """
        def logged(function):
            @functools.wraps(function)
            def wrapper(*args):
                return function(*args)

            return wrapper

        @logged
        def logged_step(x, value):
            return $callee(x, value)
        """,
    ),
    "callable object": Route(
        "pipeline",
        """
        class Pipeline:
            def __call__(self, x, value):
                return $callee(x, value)

        pipeline = Pipeline()
        """,
    ),
    "override": Route(
        "trainer.train",
        """
        class BaseTrainer:
            def train(self, x, value):
                return self.compute(x, value)

        class Trainer(BaseTrainer):
            def compute(self, x, value):
                return $callee(x, value)

        trainer = Trainer()
        """,
    ),
    "super": Route(
        "agent.act",
        """
        class BaseAgent:
            def act(self, x, value):
                return $callee(x, value)

        class Agent(BaseAgent):
            def act(self, x, value):
                return super().act(x, value)

        agent = Agent()
        """,
    ),
    "stored first": Route(
        "worker.submit",
        """
        class Worker:
            def submit(self, x, value):
                self.value = value
                return self.flush(x)

            def flush(self, x):
                return $callee(x, self.value)

        worker = Worker()
        """,
    ),
    "injected": Route(
        "driver.drive",
        """
        class Driver:
            def __init__(self, action):
                self.action = action

            def drive(self, x, value):
                return self.action(x, value)

        driver = Driver(lambda x, value: $callee(x, value))
        """,
    ),
    "class method": Route(
        "Service.handle",
        """
        class Service:
            @classmethod
            def handle(cls, x, value):
                return $callee(x, value)
        """,
    ),
}
