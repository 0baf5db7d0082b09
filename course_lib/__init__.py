"""The methods of the course, written to be read."""

from .evaluation import MajorityClassifier, MeanRegressor
from .features import Pipeline, PolynomialFeatures, Standardizer
from .neighbors import KNNClassifier, KNNRegressor

__all__ = [
    "KNNClassifier",
    "KNNRegressor",
    "MajorityClassifier",
    "MeanRegressor",
    "Pipeline",
    "PolynomialFeatures",
    "Standardizer",
]
