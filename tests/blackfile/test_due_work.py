from blackfile import tasks


def test_a_campaign_whose_work_fails_twice_is_counted_once(monkeypatch):
    def fail(campaign_id):
        raise RuntimeError(campaign_id)

    due = (tasks.Work(lambda: ["one", "two"], fail), tasks.Work(lambda: ["one"], fail))
    monkeypatch.setattr(tasks, "DUE_WORK", due)
    assert tasks.work_through_due() == 2
