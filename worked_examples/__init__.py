"""Problem files, each with a lesson that runs as a doctest. Installed as `tracer.worked_examples`."""
