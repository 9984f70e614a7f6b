"""Deputies: processes that supervise workers in the parent's place, so that the work scales with the jobs.

Adding records up, checking known faults, shrinking and learning conditions are all Python, and the parent's
threads share one interpreter lock. The worker cannot do them, since its kernels crash. A deputy has a copy of
the plan and a worker of its own. It is sent an `Assignment`, and answers with what that came to.
"""
