"""The operator's pages for decisions, parameters and models. Importing a module registers them.

Every command loads this package, so whatever needs the engine is imported by the view that uses it.
"""

from suggestions.admin import parameters, records, versions

__all__ = ["parameters", "records", "versions"]
