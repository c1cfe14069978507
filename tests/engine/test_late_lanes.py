"""A lane that is worked out late tells the same as one that is worked out at once."""

from pyapp.engine.track import Lane, LateLane
from pyapp.session import Session


def test_a_late_lane_knows_its_reach_and_whether_it_acts_before_it_is_drawn():
    session = Session()
    for line in ("system segments", "add Mage caster_level=5", "add Orc x3 bab=11", "start"):
        session.run(line)
    session.run("declare Mage cast spell=Wall delay=14")
    seen = []
    for _ in range(12):
        session.run("next")
        table = session.table()
        for lane in table.scheduler.lanes(table):
            if isinstance(lane, LateLane):
                seen.append(lane.reach)
                assert lane.reach == Lane(lane.owner, lane.marks, lane.bars).reach
                assert lane.acting == (lane.owner.id in table.scheduler.now(table).acting)

    assert max(seen) > 10
