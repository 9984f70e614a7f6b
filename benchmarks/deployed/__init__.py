"""`opconform model` on real models: its false alarms, the planted faults that it places, and its speed."""
