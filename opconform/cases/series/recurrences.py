"""Recurrent layers of real sizes: steps, batch, features and hidden units."""

from opconform.cases.drawings.recurrent import recurrence

RECURRENCES = (
    recurrence(100, 2, 16, 64),
    recurrence(129, 3, 5, 8, damped=True),
    recurrence(67, 4, 3, 17, damped=True),
    recurrence(1030, 1, 2, 2, damped=True),
    recurrence(517, 2, 3, 4, damped=True),
    recurrence(33, 8, 128, 128, damped=True),
    recurrence(3, 2, 1037, 5),
    recurrence(2, 1037, 2, 128),
    recurrence(2, 1, 256, 256),
    recurrence(3, 2, 3, 261, damped=True),
    recurrence(4, 131, 517, 33, damped=True),
)
# Steps are costly and are counted alike in every dtype, so only float32 gets more.
MOST_STEPS = 129
