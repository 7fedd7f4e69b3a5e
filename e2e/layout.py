"""What must hold of the table at any size."""

from table_steps import open_guest

# From the least that a phone's browser leaves, either way up, to a projector.
UPRIGHT = [(320, 550), (360, 560), (375, 553), (360, 640), (390, 664), (412, 780)]
SIDEWAYS = [(568, 290), (667, 331), (740, 390), (932, 430), (1200, 519)]
LARGE = [(768, 1024), (999, 560), (1000, 520), (1366, 650), (1920, 1080)]
SIZES = UPRIGHT + SIDEWAYS + LARGE
# The most that the dealer, the coach, the guide and the spots say, under a guest table's banner.
WORDY_ROUNDS = {
    "ez9": ("#game=ez9&decks=9&player=3d,3d,3d&dealer=6s,5h,Jc", "btd"),
    "pan9": ("#game=pan9&player=Ks,6d&dealer=Kc,Kd,Kh", "2b4g1td s"),
    "super_pan9": ("#game=super_pan9&player=6s,6d,Kc,6h&dealer=6c,5d,4h,6s", "2bdh"),
    "baccarat": ("#game=baccarat&player=2c,2d,8h&dealer=9s,4d", "4bptlnyed"),
    "ez_baccarat": ("#game=ez_baccarat&player=Ac,2d,6h&dealer=Ks,6d,As", "4bptgnd"),
    "no_commission": ("#game=no_commission&player=2c,2d,Kh&dealer=3s,3d", "4bptlfeynd"),
    "three_card": ("#game=three_card&player=Kc,Qd,Jh&dealer=Ks,Qh,Jc", "4bted"),
}
_SEVEN = "seed=full&seats=Alexandrina,Bo,*,*,*,*,*"
FULL_TABLES = {
    "card room": (f"#game=ez9&limits=10,100&fee=1&bank=2&jackpot=13000&{_SEVEN}", "2bt d"),
    "friends": (f"#game=super_pan9&{_SEVEN}", "2bd h"),
    "baccarat": (f"#game=baccarat&fee=1&{_SEVEN}", "4bptlnyed"),
    "match": (f"#game=pan9&match=9&seat=1&{_SEVEN}", "2bgtd s"),
}
SIXTEEN_BETS = (
    "#game=baccarat&limits=1000,100000&bankroll=5000980&player=2c,2d,8h&dealer=9s,4d&bets="
    "tie0,tie1,three_nine_seven,super_lucky7,perfect_pair_250,lucky6,player_rabbit,quik,small"
)

_FAULTS = """() => {
    const boxes = new Map();
    const box = e => boxes.get(e) ?? boxes.set(e, e.getBoundingClientRect()).get(e);
    const visible = e => e.checkVisibility({ visibilityProperty: true }) && box(e).width > 1;
    const shown = selector => [...document.querySelectorAll(selector)].filter(visible);
    const name = e => e.id || e.getAttribute("class") || e.textContent.slice(0, 20);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
    const within = (inner, outer) => inner.left >= outer.left - 1 && inner.top >= outer.top - 1
        && inner.right <= outer.right + 1 && inner.bottom <= outer.bottom + 1;
    const view = new DOMRect(0, 0, innerWidth, innerHeight), root = document.documentElement;
    const strip = shown(".unfold").length ? shown(".odds :is(.edge, .lines, .glance, .cost)") : [];
    const onFelt = shown(".place, .hand-name, .score, .working span, .talk > div, .offer, .pays, "
        + ".spot, .placard, .meter, .crest, .shoe, .sign, .squeezed, .outs > *");
    const controls = shown(".bar :is(button, a), .guest p, .controls button, .unfold, .seat, "
        + ".fill");
    const parts = [...onFelt, ...controls, ...strip];
    const texts = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const { data, parentElement } = walker.currentNode;
        if (data.trim() && visible(parentElement)) texts.push(parentElement);
    }
    const size = e => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1);
    const cutOff = e => e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2;
    const say = (elements, fault) => elements.map(e => `${name(e)} ${fault}`);
    return [
        ...(within(new DOMRect(0, 0, root.scrollWidth, root.scrollHeight), view)
            ? [] : ["the page scrolls"]),
        ...say(shown(".place, .spot, .controls button").filter(
            e => Math.min(box(e).width, box(e).height) < 35.9), "is small"),
        ...say(texts.filter(e => size(e) && size(e) < 10.95), "has small text"),
        ...say(parts.filter(e => !within(box(e), view)), "is off the screen"),
        ...say(onFelt.filter(e => !within(box(e), box(felt))), "is off the felt"),
        ...say(strip.filter(e => !within(box(e), box(odds))), "is off the strip"),
        ...say(shown(".talk, .boxes .spot-name, .seats").filter(cutOff), "is cut off"),
        ...parts.flatMap((a, n) => say(
            parts.slice(n + 1).filter(b => meet(box(a), box(b))), `meets ${name(a)}`)),
    ];
}"""


def layout_faults(page, sizes=SIZES):
    """By size, what is wrong with the page as it stands."""
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        if faults := page.evaluate(_FAULTS):
            found[f"{width}x{height}"] = faults[:6]
    return found


def full_table_faults(page, sizes=SIZES):
    """By stage, what is wrong with each of the tables of seven seats."""
    found = {}
    for name, (link, stages) in FULL_TABLES.items():
        open_guest(page, link)
        for keys in stages.split():
            page.keyboard.type(keys)
            found[f"{name} {keys}"] = layout_faults(page, sizes)
    return found
