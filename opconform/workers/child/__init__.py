"""What runs inside a worker: it starts one backend, and draws, calls and judges the cases that it is sent."""
