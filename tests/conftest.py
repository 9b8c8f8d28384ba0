import gc


def pytest_collection_finish():
    """The test libraries make a large heap, which every full garbage collection would otherwise go through."""
    gc.freeze()
    gc.set_threshold(20_000)
