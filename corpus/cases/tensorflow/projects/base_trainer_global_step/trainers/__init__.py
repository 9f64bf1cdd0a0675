
from .classifier import Classifier
