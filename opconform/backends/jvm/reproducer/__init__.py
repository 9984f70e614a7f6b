"""Standalone Java programs that show a fault.

A backend writes its calls as statements, with `text` for literals and a `listing` for names. `frame` puts
them in a class that checks the answer, and adds the `members` of Frame.java and of its own that they use.
"""
