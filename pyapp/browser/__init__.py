"""Where Python meets the browser. Nothing below this package knows that there is one."""
