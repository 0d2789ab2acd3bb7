"""Benchmarks. docs/performance.md and docs/computers.md have their methods and figures."""
