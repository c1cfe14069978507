"""The features that several d20 systems share, such as delay, ready and surprise."""
