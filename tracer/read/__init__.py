"""From what people type or save to the engine's own types. Nothing here is ever evaluated as code."""
