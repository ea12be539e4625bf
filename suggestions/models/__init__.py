from suggestions.models.fits import ModelVersion, Parameters, Placement, Shard, models_folder
from suggestions.models.log import Batch, Decision, Receipt, Showing
from suggestions.models.queue import BulkPlan, Place, Preview, PreviewRun, Visit

__all__ = [
    "Batch",
    "BulkPlan",
    "Decision",
    "ModelVersion",
    "Parameters",
    "Place",
    "Placement",
    "Preview",
    "PreviewRun",
    "Receipt",
    "Shard",
    "Showing",
    "Visit",
    "models_folder",
]
