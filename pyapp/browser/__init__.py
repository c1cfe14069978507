"""This package is where Python meets the browser. Nothing below it knows that there is one."""
