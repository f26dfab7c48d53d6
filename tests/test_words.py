from explorer.words import shortened


def test_long_numbers_are_shortened_without_rounding_up():
    assert [shortened(it) for it in (10**12 - 1, 10**12, 10**62 - 1)] == [
        "999,999,999,999",
        "1.00 × 10¹²",
        "9.99 × 10⁶¹",
    ]
