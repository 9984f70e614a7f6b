"""Runs a backend's aarch64 build under qemu-user, on a machine of another kind.

Emulated code is about 20 times slower, so only the adapter and its library are emulated. The worker stays
native, and draws and judges as ever. Its backend is a `proxy`, whose routes forward each call over a `link`
to an emulated process: the guest.

The guest stands to the worker as the library would. When it dies, the worker dies in the same way. When the
worker forks, so does the guest. It is in the worker's process group, and so is killed with it. Guests are
forks of `opconform.emulation_server`, which starts the backend once. `environment` sets up what that needs.
"""
