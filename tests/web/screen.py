"""Using the page as a World would."""

from playwright.sync_api import expect

from companion.engine.prompts import prompt


def card(page):
    return page.get_by_role("article", name="Card", exact=True)


def move(page):
    return page.get_by_role("article", name="Move", exact=True)


def result(page):
    return page.get_by_role("group", name="Result")


def sheet(page, name):
    return page.get_by_role("article", name=name, exact=True)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def visit(page, screen):
    page.get_by_role("navigation", name="Screens").get_by_role("link", name=screen).click()


def enter(page, text):
    """Into the box for talk and commands."""
    page.keyboard.press("t")
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def find(page, letters):
    """Through the palette."""
    page.keyboard.press("/")
    page.keyboard.type(letters)
    page.keyboard.press("Enter")


def keys(page, *pressed):
    """The last of them is a decision. Returns once the page shows its effect."""
    with page.expect_response("**/api/do/*") as answered:
        for key in pressed:
            page.keyboard.press(key)
    assert answered.value.ok, answered.value.text()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def answer_everything(page, host, dice="45"):
    """By keyboard alone, with the fewest picks allowed. Returns the questions."""
    asked = []
    expect(move(page)).to_be_visible()
    while question := prompt(host.campaign.pack, host.campaign.state):
        asked.append(question.text)
        expect(move(page)).to_contain_text(question.text)
        open_to_pick = [str(at) for at, each in enumerate(question.options, 1) if each.enabled and not each.picked]
        picks = open_to_pick[:9][::-1][: max(question.least - sum(each.picked for each in question.options), 0)]
        if question.kind == "roll":
            keys(page, *dice)
        elif question.kind == "text":
            keys(page, *"Mira", "Enter")
        else:
            keys(page, *picks, *([] if picks and question.most == 1 else ["Enter"]))
        assert len(asked) < 60
    return asked
