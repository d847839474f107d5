import pytest

from foia.cli import main


@pytest.mark.parametrize(
    ("arguments", "due"),
    [
        ("us-ca 2026-03-04", "2026-03-16"),
        ("us-ca 2026-03-02", "2026-03-12"),
        ("us-ca 2026-03-02 --extended", "2026-03-26"),
        ("us-ca 2026-03-06T19:00 --cutoff 17:00", "2026-03-19"),
        ("us-ca 2026-03-06T19:00", "2026-03-16"),
        ("us-ca 2026-06-10", "2026-06-22"),
        ("us-ca 2026-04-10T18:40 --cutoff 17:00", "2026-04-23"),
        ("us-federal 2026-06-15", "2026-07-15"),
        ("us-federal 2026-06-15 --extended", "2026-07-29"),
        ("us-federal 2026-06-15 --paused-days 5", "2026-07-22"),
        ("us-ny 2026-03-02", "2026-03-09"),
        ("us-wa 2026-11-24", "2026-12-03"),
        ("us-tx 2026-04-27", "2026-05-11"),
        ("us-tx 2026-04-27 --clarified 2026-05-06", "2026-05-20"),
        ("us-il 2026-04-06", "2026-04-13"),
        ("us-il 2026-04-06 --extended", "2026-04-20"),
        ("uk 2026-09-05", "2026-10-02"),
        ("uk 2026-11-16", "2026-12-15"),
        ("uk 2026-09-08T23:30Z", "2026-10-07"),
        ("uk 2026-09-08T23:30Z --clarified 2026-09-21", "2026-10-19"),
        ("uk 2026-09-08 --clarified 2026-09-21 --extended", "2026-11-16"),
        ("UK 2022-09-01", "2022-09-30"),
    ],
)
def test_worked_examples(capsys, arguments, due):
    assert main(["due", *arguments.split()]) == 0
    assert capsys.readouterr() == (f"{due}\n", "")


@pytest.mark.parametrize(
    ("arguments", "due"),
    [
        ("uk 2026-11-16T22:00 --cutoff 17:00", "2026-12-15"),
        ("us-wa 2026-11-24 --paused-days 3", "2026-12-03"),
        ("us-ca 2026-03-02 --clarified 2026-03-05", "2026-03-12"),
    ],
)
def test_an_option_that_the_law_ignores_is_pointed_out(capsys, arguments, due):
    assert main(["due", *arguments.split()]) == 0
    out, err = capsys.readouterr()
    assert out == f"{due}\n"
    assert "has no effect" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("us-wa 2026-03-02 --extended", "no fixed extension"),
        ("uk 2026-03-02 --clarified 2026-03-01", "before the day of receipt"),
        ("uk 9999-12-31T23:59-12:00", "the year must be"),
    ],
)
def test_impossible_input_fails_with_its_cause(capsys, arguments, cause):
    assert main(["due", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments",
    ["mars 2026-03-02", "uk 03/02/2026", "uk 2026-03-02 --paused-days -1", "us-ca 2026-03-02 --cutoff 25:00"],
)
def test_wrong_usage(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["due", *arguments.split()])


def test_explain_leaves_only_the_date_on_standard_output(capsys):
    main(["due", "us-wa", "2026-11-24", "--explain"])
    out, err = capsys.readouterr()
    assert out == "2026-12-03\n"
    assert "Thanksgiving Day, Thursday 26 November 2026" in err
