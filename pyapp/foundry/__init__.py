"""The link keeps a fight in step with a combat in Foundry VTT. It knows nothing of the page or the browser.

The module in static/vtt/foundry/ reports what Foundry holds, and writes what it is told to. Start reading at `link.py`.
"""
