"""A visit to every screen, and what to measure at each."""

import json
from pathlib import Path

from playwright.sync_api import expect

NETWORKS = Path(__file__).parents[1] / "fixtures" / "network-links-1.json"
PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
# Whatever reaches past the side of the screen, or has text that spills out of its own box.
CUT_OFF = """() => [...document.querySelectorAll("body *:not(svg *, option, [data-cell], #tree *)")]
  .filter((element) => element.checkVisibility() && !element.closest(".unseen, .rows"))
  .filter((element) => {
    const { left, right } = element.getBoundingClientRect();
    const isLabel = element.matches("button, a, dt, .name, .segments span");
    const spills = isLabel && element.scrollWidth > element.clientWidth + 1 && element.clientWidth;
    const scrolls = element.matches("#analysis-moves *");
    return (!scrolls && (left < -1 || right > document.documentElement.clientWidth + 1)) || spills;
  })
  .map((element) => element.outerHTML.slice(0, 80))"""

# On the ladder: parts that overlap, a board or bubble that is narrow, and words split across lines.
_CRAMPED = """() => {
  const all = (query) => [...document.querySelectorAll(query)].filter((e) => e.checkVisibility());
  const parts = all(`#return-board, #heading, #show-stars, .gear, #rival .face, #rival-words,
    #turn, #badge, #stage, #goal, #result`)
    .map((e) => [e.id || e.tagName, e.getBoundingClientRect()]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const overlaps = parts.flatMap(([one, a], n) =>
    parts.slice(0, n).filter(([, b]) => meet(a, b)).map(([other]) => `${one} on ${other}`));
  const narrow = all("#stage, #rival-words").filter((e) => e.offsetWidth < 0.85 * innerWidth);
  const split = all("#heading, #rival-words *, #goal, #star-goals span, #next-rung *, #rungs span")
    .filter((e) => !e.matches(".unseen"))
    .flatMap((e) => [...e.childNodes].filter((node) => node.nodeType === 3))
    .flatMap((node) => [...node.data.matchAll(/[^\\s-]+/g)].filter((word) => {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
    }).map((word) => word[0]));
  return [...overlaps, ...narrow.map((e) => `${e.id} is narrow`), ...split];
}"""
LADDER_STOPS = ("a rung", "its stars", "the ladder")


def cramped_at_double_size(tab):
    devtools = tab.page.context.new_cdp_session(tab.page)

    def set_text_size(pixels):
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        expect(tab("html")).to_have_css("font-size", f"{pixels}px")

    set_text_size(32)
    faults = tab.page.evaluate(_CRAMPED) + tab.page.evaluate(CUT_OFF)
    set_text_size(16)
    return faults


def tour(tab):
    """Stops at every screen, sheet and kind of ending."""
    tab.open("?level=55")
    yield "play"
    tab("#matchup").click()
    yield "sheet"
    tab.choose("opponent", "friend")  # first, or the computer would start its worker
    tab.choose("game", "5x5")
    tab.choose("goal", "3")
    yield "sheet for two"
    tab.choose("game", "classic")
    tab("#sheet-done").click()
    tab.play("a1 a2 b1 b2 c1")
    tab("#share").click()
    yield "a win"
    tab("#scoreboard").click()
    yield "the score"
    tab("#close-score").click()
    tab.set_up(game="ultimate").play("d5 b5 f5 h5 e5")
    yield "ultimate"
    tab.set_up(game="gomoku").play("h8 h7 i9")
    tab("#typed-square").fill("j10")
    yield "a large board"
    tab.set_up(game="ultimate", opponent="remote").play("e5")
    yield "online"
    tab("#remote-menu").click()
    yield "online sheet"
    tab("#remote-close").click()
    tab.set_up(opponent="menace")("#look-inside").wait_for()
    yield "matchboxes"
    tab.set_up(opponent="evolving")("#train").wait_for()
    yield "evolving"
    tab.go("?side=X#moves=b2,a1,c1,a3,c3,a2", "#review")
    yield "a loss"
    tab("#review").click()
    tab("#graph").wait_for()
    yield "review"
    tab.go("?screen=learn&view=mistakes&side=X&of=3-5#moves=b2,b1,b3,a1,a2,c1", "#show-answer")
    yield "a mistake"
    for screen in ("learn", "challenges", "lab", "settings"):
        tab.visit(screen)
        yield screen
    tab.visit("learn").visit("learn")("#review-last").wait_for()
    yield "the top of learn"
    for button, sign in (
        ("rating-ultimate", "#play-matched"),
        ("all-games", "#past-game-0"),
        ("open-rules", "#guide"),
        ("watch-search", ".node"),
    ):
        tab("#" + button).press("Enter")
        tab(sign).first.wait_for()
        yield button
        tab("#return-board").press("Enter")
    tab.go("?screen=learn&view=analysis&step=3#moves=b2,b1,a1,c3&lines=1-a1", "#set-up")
    yield "analysis"
    tab("#set-up").click()
    tab.play("c1")
    yield "setting up"
    tab.go("?screen=learn&view=lesson&of=reverse&step=2", "#lesson-text")
    yield "a lesson"
    tab.go("?screen=lab&view=q-learning", "#stage-learner .ring")
    yield "q-learning"
    tab.go("?screen=lab&view=teach", "#assignment-title")
    yield "setting an assignment"
    tab.go("?screen=lab&view=class", "#class-drop")
    yield "a new class"
    tab.go("?screen=lab&view=bots", ".cm-content")
    yield "a bot"
    tab("#enter-arena").click()
    tab('[name^="bot-"]').uncheck()
    tab("#arena-count").select_option("2")
    tab("#run-arena").click()
    tab("#arena-results:has(#bouts li) #arena-progress[hidden]").wait_for(state="attached")
    yield "the arena"
    tab("#project").click()
    tab("#leader-3").wait_for()
    yield "the projector"
    tab("#start-knockout").click()
    tab("#knockout-skip").click()
    tab("#status:not(:empty)").wait_for()
    yield "a knockout"
    tab.go("?screen=settings", "#reset-scores")
    tab("#reset-scores").click()
    yield "question"
    tab.go("?screen=challenges&rung=parrot", "#rival").play("b1 a2 c3 c1")
    tab("#result").wait_for()
    yield "a rung"
    tab("#show-stars").click()
    tab("#star-sheet").wait_for()
    yield "its stars"
    tab("#close-stars").click()
    tab("#return-board").click()
    yield "the ladder"
    tab("#open-calendar").click()
    tab('#calendar [aria-current="date"]').wait_for()
    yield "the calendar"
    tab.go("?screen=challenges&puzzle=12fde&played=a1", "#puzzle-solved")
    yield "a solved puzzle"
    tab.go(json.loads(NETWORKS.read_text("utf-8"))["untrained"], "#ways-to-win")
    yield "a shared network"
