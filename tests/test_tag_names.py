from corpus.names import distinct_names, tag_key


def test_case_and_unicode_form_do_not_change_a_tag():
    assert tag_key("Café") == tag_key("CAFE\u0301") == tag_key(" ｃａｆé ")


def test_symbols_and_plurals_do():
    assert len({tag_key(name) for name in ["C", "C++", "C#", "Windows", "window"]}) == 5


def test_first_spelling_and_order_are_kept():
    names = ["Brakes", "", " home \n repair ", "brakes", "\u200b"]
    assert distinct_names(names) == ("Brakes", "home repair")
