"""This module ships in the page's standard library, where Python runs it before any other import."""

import zipimport
from functools import lru_cache

# zipimport unpacks each module twice, the first time only to learn its file's name. That is a seventh of an import.
vars(zipimport)["_get_module_code"] = lru_cache(maxsize=1)(vars(zipimport)["_get_module_code"])
