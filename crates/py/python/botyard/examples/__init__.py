"""Programs to read and to run, such as `python -m botyard.examples.train`."""
