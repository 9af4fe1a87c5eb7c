-- Servers that start together take turns.
SET LOCAL lock_timeout = '15s';
SELECT pg_advisory_xact_lock(hashtext('playfit schema'));

-- CREATE SCHEMA IF NOT EXISTS would need rights on the database, even where the schema exists.
DO $$ BEGIN
    IF to_regnamespace('playfit') IS NULL THEN CREATE SCHEMA playfit; END IF;
END $$;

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

-- Items that have left the bank. They stay in the calibration, and are not served.
CREATE TABLE IF NOT EXISTS playfit.retired (
    item text PRIMARY KEY
);

-- One server absorbs evidence, for as long as it renews this lease.
CREATE TABLE IF NOT EXISTS playfit.absorber (
    is_only bool PRIMARY KEY DEFAULT true CHECK (is_only),
    server bigint NOT NULL,
    until timestamptz NOT NULL
);

-- When a pupil was deleted, or the tokens of a pupil or a device were ended. Ids are kept only as digests.
CREATE TABLE IF NOT EXISTS playfit.revoked (
    digest bytea PRIMARY KEY,
    at timestamptz NOT NULL
);

-- The school's token, for servers that are started without one.
CREATE TABLE IF NOT EXISTS playfit.secret (
    is_only bool PRIMARY KEY DEFAULT true CHECK (is_only),
    secret text NOT NULL
);
