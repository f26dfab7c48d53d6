"""The explorer in a browser. `export/` makes the page. The rest runs inside it, under Pyodide."""
