"""Running the full stack on one machine: for `make stack`, the stack tests and the benchmark."""
