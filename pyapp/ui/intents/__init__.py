"""An intent is what a button or a form does. `routing.py` says how to write one."""
