import pytest

from bot.views.text import GAP, plain, player_name, with_names


@pytest.mark.parametrize("name", ["Ana", "Zoë O'Neil", "山田 太郎", "🃏 Joker", "👩\u200d👩\u200d👧", "नमस्ते"])
def test_ordinary_names_are_left_alone(name):
    assert plain(name) == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@here", "@|here"),
        ("<#1> <t:1:R>", r"\<|#1\> \<|t:|1:|R\>"),
        ("https://a.io discord.gg/x", "https:|//a.|io discord.|gg/x"),
        ("[a](b)", r"\[a\](b)"),
        ("# big", r"\# big"),
        ("-# small", r"\-# small"),
        ("> quote", r"\> quote"),
        ("1. list", r"1\. list"),
        ("`a` ~~b~~ __c__ \\", r"\`a\` \~\~b\~\~ \_\_c\_\_ \\"),
        ("two\nlines", "two lines"),
        ("\u202eevil", "evil"),
        ("\u3164\u200b", "Player"),
        ("z" + "\u0301" * 20, "z" + "\u0301" * 3),
        ("שרה", "\u200e\u2068שרה\u2069"),
    ],
)
def test_a_name_cannot_ping_link_or_break_the_layout(name, shown):
    assert with_names(player_name(name)) == shown.replace("|", GAP)


def test_escaping_cannot_make_a_name_outgrow_a_message():
    assert plain("<" * 32) == f"\\<{GAP}" * 15 + "…"
