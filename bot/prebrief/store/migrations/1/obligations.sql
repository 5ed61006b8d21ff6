-- Finds an old request whose deadline is still near.
CREATE INDEX actions_by_due ON actions (due) WHERE due IS NOT NULL;
