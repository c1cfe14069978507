"""The player screen says whether it follows the GM's window, and finds the right one again."""

import pytest

from pyapp.ui.screen_link import MOST_UNANSWERED, Follower, Following, Leader


class Browser:
    """A browser has one channel, and a screen that was opened from the tab `first`."""

    def __init__(self):
        self.ends, self.posted = [], []
        self.first = self.open("first", "ambush")
        self.screen = Follower(self.posted.append, "first", lambda: None)
        self.ends.append(self.screen)
        self.wait(1)

    def open(self, tab, fight):
        self.ends.append(Leader(self.posted.append, tab, lambda: fight, lambda: f"{fight} in {tab}"))
        self.deliver()
        return self.ends[-1]

    def close(self, leader):
        leader.leave()
        self.ends.remove(leader)
        self.deliver()

    def deliver(self):
        while self.posted:
            message = self.posted.pop(0)
            for end in self.ends:
                end.hear(message)

    def wait(self, seconds):
        for _ in range(seconds):
            self.screen.tick()
            self.deliver()

    @property
    def shown(self):
        return self.screen.status, self.screen.payload


@pytest.fixture
def browser():
    return Browser()


def test_other_tabs_do_not_take_the_screen(browser):
    browser.open("second", "lair")
    browser.open("first", "a duplicate")
    browser.wait(3 * MOST_UNANSWERED)
    assert browser.shown == (Following.FOLLOWING, "ambush in first")


@pytest.mark.parametrize("tab", ["first", "new"])
def test_the_screen_says_that_the_window_has_gone_and_follows_the_next_that_opens(browser, tab):
    browser.open("second", "lair")
    browser.close(browser.first)
    browser.wait(2)
    assert browser.shown == (Following.GONE, "ambush in first")
    browser.open(tab, "ambush")
    assert browser.shown == (Following.FOLLOWING, f"ambush in {tab}")


def test_an_open_tab_with_the_same_encounter_stands_in_until_the_first_is_back(browser):
    browser.open("second", "ambush")
    browser.close(browser.first)
    browser.wait(1)
    assert browser.shown == (Following.FOLLOWING, "ambush in second")
    browser.open("first", "ambush")
    assert browser.shown == (Following.FOLLOWING, "ambush in first")


def test_a_window_that_hangs_counts_as_gone_until_it_answers(browser):
    browser.ends.remove(browser.first)
    browser.wait(MOST_UNANSWERED + 1)
    assert browser.screen.status is Following.GONE
    browser.ends.append(browser.first)
    browser.wait(1)
    assert browser.screen.status is Following.FOLLOWING
