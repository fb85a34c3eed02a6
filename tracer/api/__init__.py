"""What `import tracer` offers. The commands and the page are thin layers over it."""
