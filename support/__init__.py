"""What the tests and the benchmarks share: test rigs, scoring, and the fitting of the tracker."""
