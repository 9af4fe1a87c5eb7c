-- Servers that start together take turns.
SET LOCAL lock_timeout = 0;
SELECT pg_advisory_xact_lock(hashtext('playfit schema'));
CREATE SCHEMA IF NOT EXISTS playfit;

CREATE TABLE IF NOT EXISTS playfit.pupils (
    id text PRIMARY KEY,
    state bytea NOT NULL
);

-- The key is what makes an answer count once.
CREATE TABLE IF NOT EXISTS playfit.answers (
    pupil text REFERENCES playfit.pupils ON DELETE CASCADE,
    id text,
    item text NOT NULL,
    score float8 NOT NULL,
    given timestamptz NOT NULL,
    PRIMARY KEY (pupil, id)
);

-- A row leaves in the transaction that publishes what it taught.
CREATE TABLE IF NOT EXISTS playfit.evidence (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    body bytea NOT NULL,
    device text,
    due timestamptz NOT NULL,
    refusal text
);

-- Each piece of a device's evidence books a share of a day.
CREATE TABLE IF NOT EXISTS playfit.devices (
    id text PRIMARY KEY,
    booked_until timestamptz NOT NULL
);

CREATE TABLE IF NOT EXISTS playfit.coach (
    is_only bool PRIMARY KEY DEFAULT true CHECK (is_only),
    version bigint NOT NULL DEFAULT 1,
    bank bytea NOT NULL,
    calibration bytea NOT NULL
);
