"""From a scene to a Frame: cameras, lights, shadows, queues and image effects."""
