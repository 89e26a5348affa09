"""Goes into the phone's standard library, where Python runs it as it starts.

zipimport compiles a module just to learn its file's name, and then again to run it.
Without that, Pyodide's first start takes a third less time.
"""

from zipimport import zipimporter


def _filename(importer: zipimporter, module: str) -> str:
    path = f"{importer.archive}/{importer.prefix}{module.rpartition('.')[2]}"
    return f"{path}/__init__.py" if importer.is_package(module) else f"{path}.py"


zipimporter.get_filename = _filename  # type: ignore[assignment, method-assign]
